/** One image's sources with a Makefile, which gives that image's flash. */
import { chipNamed } from '../../program/chips';
import type { Program } from '../../program/program';
import { DEPTH_SUFFIX, keySymbols } from '../build/symbols';
import type { ImageEntry, Toolchain } from '../catalogue';
import { LEAKY_IMAGE_NOTE } from '../kem/explain-image';
import { flagsOf, IDLE_MAIN, type Recipe } from '../kem/recipe';
import { LICENSE, textOf, withIncluded, type Texts } from './texts';

export interface Exported {
  readonly image: ImageEntry;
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
build/%.o: % $(INCLUDED) Makefile
\t@mkdir -p $(@D)
\t$(CC) -mmcu=$(MCU) -I. $(CFLAGS) $(OWN_FLAGS) -c $< -o $@

clean:
\trm -rf build $(NAME).elf $(NAME).hex

.PHONY: all clean
`;
}

function readMe({ image, recipe, toolchain }: Exported, paths: readonly string[]): string {
  const { id, label, about, mcu, publicKey, constantTime } = image;
  const notes = [
    about,
    publicKey === 'eeprom' && 'It reads the public key from EEPROM, from address 0.',
    constantTime === false && LEAKY_IMAGE_NOTE,
    'It has had no audit, has run only in simulators, and does not resist power analysis.',
  ];
  const declaring = paths.map((path) => `\`${path}\``).join(', ');
  return `# ${label}

${notes.filter(Boolean).join(' ')}

Install avr-gcc, avr-libc and GNU Make, and run \`make\`. That writes \`${id}.elf\` and \`${id}.hex\` for the
${chipNamed(mcu).label}. With ${toolchain.compiler}, the flash is byte for byte that of ThreeBears Explorer's image \`${id}\`.

## Your own program

The \`main\` in \`${IDLE_MAIN.path}\` only idles. Write your own, and run \`make MAIN=main.c\`. It can call:

${recipe.entryPoints.map((name) => `- \`${name}\``).join('\n')}

For their arguments, see ${declaring}.

Run \`make clean\` before you give another \`MAIN\`, \`MCU\`, \`CC\` or \`CFLAGS\` on the command line, or Make keeps the old build.

## Wiping

Each operation ends by zeroing the stack that it used, so that no secret stays there. \`WIPE\` in the
Makefile holds those depths. Another compiler, chip or set of flags may use more, and \`make\` then warns you.
Run \`threebears check ${id}.elf\`, which reports any secret that is left and the stack of each operation,
and raise the depths to match. A depth that is too large overwrites whatever lies below the stack.

The library MicroKem needs no such numbers. \`threebears export --format arduino\` writes it.
`;
}

export function makeProject(exported: Exported, texts: Texts): Texts {
  const { sources, entryPoints } = exported.recipe;
  const used = withIncluded(
    texts,
    [IDLE_MAIN, ...sources].map(({ path }) => path),
  );
  const declaring = [...used]
    .filter(
      ([path, text]) => path.endsWith('.h') && entryPoints.some((it) => text.includes(` ${it}(`)),
    )
    .map(([path]) => path);
  return new Map([
    ['README.md', readMe(exported, declaring)],
    ['Makefile', makefile(exported)],
    ['LICENSE', textOf(texts, LICENSE)],
    ...used,
  ]);
}
