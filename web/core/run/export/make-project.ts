/** One image's sources with a Makefile, which gives that image's flash. */
import { chipNamed } from '../../program/chips';
import type { Program } from '../../program/program';
import { DEPTH_SUFFIX, keySymbols } from '../build/symbols';
import type { ImageEntry, Toolchain } from '../catalogue';
import { LEAKY_IMAGE_NOTE } from '../kem/explain-image';
import { flagsOf, IDLE_MAIN, type Recipe } from '../kem/recipe';
import type { Scheme } from '../kem/scheme';
import { LICENSE, textOf, withIncluded, type Texts } from './texts';

export interface Exported {
  readonly image: ImageEntry;
  readonly scheme: Scheme;
  readonly recipe: Recipe;
  /** The image itself, which holds the depths that it wipes. */
  readonly program: Program;
  readonly toolchain: Toolchain;
}

const list = (items: readonly string[]): string => items.map((it) => ` \\\n    ${it}`).join('');

function makefile({ image, recipe, program, toolchain }: Exported): string {
  const depths = program.elf.symbols.filter(({ name }) => name.endsWith(DEPTH_SUFFIX));
  const linkFlags = [
    ...recipe.entryPoints.map((name) => `--undefined=${name}`),
    ...Object.entries(keySymbols(image)).map(([name, value]) => `--defsym=${name}=${value}`),
  ];
  const ownFlags = recipe.sources.flatMap((source) => {
    const flags = flagsOf(source).join(' ');
    return flags ? `build/${source.path}.o: OWN_FLAGS = ${flags}\n` : [];
  });
  const cFlags = toolchain.flags.replace(' -Werror', '');
  return `# ${image.label}, exported by ThreeBears Explorer. README.md says how to use it.

NAME = ${image.id}
MCU = ${image.mcu}
CC = avr-gcc
OBJCOPY = avr-objcopy
CFLAGS = ${cFlags}

# Your own C files. One of them has main.
MAIN = ${IDLE_MAIN.path}

# The bytes of stack that each operation wipes. They are what it uses in the build that MEASURED_WITH describes.
WIPE =${list(depths.map(({ name, value }) => `${name}=${value}`))}
MEASURED_WITH = ${toolchain.compiler} ${image.mcu} ${cFlags}

ifneq ($(MEASURED_WITH),avr-gcc $(shell $(CC) -dumpversion) $(MCU) $(CFLAGS))
$(warning This build may use more stack than it wipes. See "Wiping" in README.md.)
endif

SOURCES =${list(recipe.sources.map(({ path }) => path))}

LDFLAGS =${list(['--gc-sections', ...linkFlags].map((flag) => `-Wl,${flag}`))} \\
    $(WIPE:%=-Wl,--defsym=%)

OBJECTS = $(MAIN:%=build/%.o) $(SOURCES:%=build/%.o)
INCLUDED = $(shell find . -name '*.h' -o -name '*.inc')

all: $(NAME).elf $(NAME).hex

$(NAME).elf: $(OBJECTS)
\t$(CC) -mmcu=$(MCU) $(LDFLAGS) $^ -o $@

$(NAME).hex: $(NAME).elf
\t$(OBJCOPY) -O ihex -R .eeprom $< $@

$(MAIN:%=build/%.o): OWN_FLAGS = ${recipe.defines.join(' ')}
${ownFlags.join('')}
build/%.o: % $(INCLUDED) Makefile build/settings
\t@mkdir -p $(@D)
\t$(CC) -mmcu=$(MCU) -I. $(CFLAGS) $(OWN_FLAGS) -c $< -o $@

# This file changes only when a setting does, and then everything is built again.
SETTINGS = $(CC) $(MCU) $(CFLAGS) $(MAIN) $(WIPE)
build/settings: always
\t@mkdir -p build
\t@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' > $@

clean:
\trm -rf build $(NAME).elf $(NAME).hex

.PHONY: all always clean
`;
}

const HEADER = 'entry-points.h';

/** Each declaration is taken from the first of the firmware's headers that has it. */
function header({ image, scheme, recipe }: Exported, texts: Texts): string {
  const headers = [...texts].flatMap(([path, text]) => (path.endsWith('.h') ? text : [])).join('');
  const declarationOf = (name: string): string => {
    const [found] = new RegExp(`^(typedef )?\\w+ ${name}\\([^;{]*;`, 'm').exec(headers) ?? [];
    if (!found) throw new Error(`No header declares ${name}.`);
    return found.replace(/\[[A-Z]\w*\]/g, '[]');
  };
  const { pk, sk, ct, ss, keygenCoins, encapsCoins } = scheme.bytes;
  const sizes = {
    PUBLIC_KEY: pk,
    PRIVATE_KEY: sk,
    CAPSULE: ct,
    SECRET: ss,
    KEYPAIR_COINS: keygenCoins,
    ENC_COINS: encapsCoins,
  };
  const callbacks = image.publicKey === 'port' ? ['microkem_read', 'microkem_write'] : [];
  return [
    `/* What ${image.label} offers to a program in C. */`,
    '#pragma once\n#include <stdint.h>',
    Object.entries(sizes)
      .map(([name, bytes]) => `#define KEM_${name}_BYTES ${bytes}`)
      .join('\n'),
    `${[...callbacks, ...recipe.entryPoints].map(declarationOf).join('\n')}\n`,
  ].join('\n\n');
}

const STREAMING_NOTE = `
Call the three functions that have \`stream\` in their names. \`ml-kem/stream.h\` explains their callbacks. The three that begin
with \`crypto_kem\` are for our simulator alone: they ignore \`pk\` and \`ct\`, and pass those bytes through I/O registers.
`;

function readMe({ image, toolchain }: Exported): string {
  const { id, label, about, mcu, publicKey, constantTime } = image;
  const notes = [
    about,
    publicKey === 'eeprom' && 'It reads the public key from EEPROM, from address 0.',
    constantTime === false && LEAKY_IMAGE_NOTE,
    'It has had no audit, has run only in simulators, and does not resist power analysis.',
  ];
  return `# ${label}

${notes.filter(Boolean).join(' ')}

Install avr-gcc, avr-libc and GNU Make, and run \`make\`. That writes \`${id}.elf\` and \`${id}.hex\` for the
${chipNamed(mcu).label}. With ${toolchain.compiler}, the flash is byte for byte that of ThreeBears Explorer's image \`${id}\`.

## Your own program

The \`main\` in \`${IDLE_MAIN.path}\` only idles. Write your own, which includes \`${HEADER}\`, and run \`make MAIN=main.c\`.
That header has the functions and the sizes of their buffers. The \`coins\` are secret random bytes, which you must supply.
${publicKey === 'port' ? STREAMING_NOTE : ''}
## Wiping

Each operation ends by zeroing the stack that it used, so that no secret stays there. \`WIPE\` in the
Makefile holds those depths. Another compiler, chip or set of flags may use more, and \`make\` then warns you.
Run \`threebears check ${id}.elf\`, which reports any secret that is left and the stack of each operation,
and raise the depths to match. A depth that is too large overwrites whatever lies below the stack.

The library MicroKem needs no such numbers. \`threebears export --format arduino\` writes it.
`;
}

export function makeProject(exported: Exported, texts: Texts): Texts {
  const paths = [IDLE_MAIN, ...exported.recipe.sources].map(({ path }) => path);
  return new Map([
    ['README.md', readMe(exported)],
    ['Makefile', makefile(exported)],
    ['LICENSE', textOf(texts, LICENSE)],
    [HEADER, header(exported, texts)],
    ...withIncluded(texts, paths),
  ]);
}
