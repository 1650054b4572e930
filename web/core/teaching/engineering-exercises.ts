/** Exercises for lessons 6 to 8. Their programs and schemes are invented, to keep the numbers round. */
import { sum } from '../base/numbers';
import { text, type Dice, type Exercise } from './exercise';

export function speedUp(dice: Dice): Exercise {
  const hashing = 20 * dice.between(14, 20);
  const multiplying = 20 * dice.between(7, 13);
  const rest = 10 * dice.between(1, 4);
  const factor = dice.pick([4, 5, 10]);
  const total = hashing + multiplying + rest;
  const [x, y] = [total - multiplying + multiplying / factor, total - hashing / 2];
  return {
    lesson: 6,
    title: 'What is worth speeding up?',
    given: [
      text`An invented program spends ${hashing} ms on hashing, ${multiplying} ms on multiplication and ${rest} ms on all else. Plan X makes multiplication ${factor} times as fast. Plan Y makes hashing twice as fast.`,
    ],
    parts: [
      {
        question: 'How long does the program take under each plan?',
        working: [
          text`X: ${hashing} + ${multiplying / factor} + ${rest}. Y: ${hashing / 2} + ${multiplying} + ${rest}.`,
          text`No multiplier could bring it below ${hashing + rest} ms.`,
        ],
        answer: text`X takes ${x} ms, and Y takes ${y} ms`,
      },
    ],
  };
}

export function stackPeak(dice: Dice): Exercise {
  const [keygen, sample, hash] = [90, 20, 20].map((least) => 10 * dice.between(least, least + 15));
  const multiply = sample + hash + 10 * dice.between(10, 40);
  const saved = multiply - 10 * dice.between(5, 15);
  return {
    lesson: 6,
    title: 'How deep is the stack?',
    given: [
      text`An invented keygen calls sample, which calls hash. When they have returned, keygen calls multiply. Their frames, in bytes: keygen ${keygen}, sample ${sample}, hash ${hash}, multiply ${multiply}.`,
    ],
    parts: [
      {
        question: 'How deep does the stack get?',
        working: [
          text`In hash: ${keygen} + ${sample} + ${hash} = ${keygen + sample + hash}. In multiply: ${keygen} + ${multiply} = ${keygen + multiply}.`,
        ],
        answer: text`${keygen + multiply} bytes`,
      },
      {
        question: text`You take ${saved} bytes out of multiply’s frame. How deep does it get now?`,
        working: [
          text`In multiply it is now ${keygen + multiply - saved}, so the peak is in hash.`,
        ],
        answer: text`${keygen + sample + hash} bytes`,
      },
    ],
  };
}

const PLACES = [1, 2, 3, 4, 5, 6, 7];
const CHECK_PLACES = [1, 2, 4];

export function syndromeByHand(dice: Dice): Exercise {
  const xor = (places: readonly number[]): number => places.reduce((all, place) => all ^ place, 0);
  const binary = (value: number): string => value.toString(2).padStart(3, '0');
  const word = (ones: readonly number[]): string =>
    PLACES.map((place) => Number(ones.includes(place))).join(' ');
  const message = dice.between(1, 15);
  const data = PLACES.filter((place) => !CHECK_PLACES.includes(place)).filter(
    (_, i) => (message >> i) & 1,
  );
  const sent = [...data, ...CHECK_PLACES.filter((place) => xor(data) & place)];
  const wrong = dice.pick(PLACES);
  const received = PLACES.filter((place) => sent.includes(place) !== (place === wrong));
  return {
    lesson: 7,
    title: 'Find the wrong bit',
    given: [
      'Hamming’s code is a small relative of the Melas code, and mends one error. Number a word’s places 1 to 7, from the left. Its syndrome is the XOR of the numbers, in binary, of the places that hold a 1. For a word without errors that is 0.',
    ],
    parts: [
      {
        question: `You receive ${word(received)}, with one wrong bit. Which is it, and what was sent?`,
        working: [
          `The ones are at places ${received.join(', ')}.`,
          `${received.map(binary).join(' ⊕ ')} = ${binary(xor(received))}, the number of the wrong place.`,
        ],
        answer: `Place ${wrong}; ${word(sent)} was sent`,
      },
    ],
  };
}

export function stopwatch(dice: Dice): Exercise {
  const [length, base, step] = [dice.between(5, 8), dice.between(14, 30), dice.between(7, 13)];
  const right = dice.between(1, length - 2);
  const left = length - right;
  return {
    lesson: 7,
    title: 'Be Eve',
    given: [
      text`An invented lock has a code of ${length} decimal digits. It checks them from the left, and stops at the first wrong one. That takes ${base} cycles, and ${step} more for each right digit before it.`,
    ],
    parts: [
      {
        question: text`Your guess is refused after ${base + step * right} cycles. How many of its leading digits are right?`,
        working: [text`(${base + step * right} − ${base}) ÷ ${step} = ${right}`],
        answer: text`${right}`,
      },
      {
        question:
          'You try all ten values of each remaining digit in turn. How many tries is that? How many ways are there to fill in those digits?',
        working: [
          text`${left} digits remain. With a stopwatch their tens add, and without one they multiply.`,
        ],
        answer: text`${10 * left} tries, against ${10 ** left} ways`,
      },
    ],
  };
}

export function chipChoice(dice: Dice): Exercise {
  const [ram, clockMHz] = [dice.pick([2048, 4096]), dice.pick([4, 8])];
  const application = 100 * dice.between(3, 6);
  const room = Math.floor((ram - application) / 10);
  const names = ['Ash', 'Birch', 'Cedar'];
  const firstPlace = dice.between(0, 2);
  const schemes = names.map((name, i) => {
    // The fastest is too large, though its stack alone would fit.
    const place = (firstPlace + i) % 3;
    const needed = room + (place === 0 ? dice.between(2, 20) : -dice.between(1, 30));
    const buffers = dice.between(50, 90);
    const millions = 2 * (3 * place + dice.between(1, 3));
    return { name, millions, bytes: [10 * (needed - buffers), 10 * buffers] };
  });
  const fitting = schemes.filter(({ bytes }) => sum(bytes) + application <= ram);
  const best = fitting.reduce((a, b) => (a.millions < b.millions ? a : b));
  return {
    lesson: 8,
    title: 'Choose for a chip',
    given: [
      text`Your chip has ${ram} bytes of RAM and runs at ${clockMHz} MHz. Your own program keeps ${application} bytes. Three invented schemes are equally secure.`,
      ...schemes.map(
        ({ name, millions, bytes: [stack, buffers] }) =>
          text`${name}: ${stack} bytes of stack, ${buffers} of buffers, ${millions} million cycles.`,
      ),
    ],
    parts: [
      {
        question: 'Which of them fit?',
        working: schemes.map(
          ({ name, bytes }) =>
            text`${name}: ${bytes[0]} + ${bytes[1]} + ${application} = ${sum(bytes) + application} of ${ram} bytes.`,
        ),
        answer: fitting.map(({ name }) => name).join(' and '),
      },
      {
        question: 'Which is the fastest that fits, and how many milliseconds does it take?',
        working: [text`${best.millions} million cycles ÷ ${clockMHz} million a second.`],
        answer: text`${best.name}, in ${(1000 * best.millions) / clockMHz} ms`,
      },
    ],
  };
}
