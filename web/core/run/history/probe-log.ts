import type { Machine } from '../../avr/machine';
import type { Probe } from '../../program/probes';
import { countUp } from '../../base/numbers';
import { countUpTo } from '../../base/search';

export interface ProbeEvent {
  readonly probe: Probe;
  readonly cycle: number;
  /** How many events of this name came before. */
  readonly index: number;
}

/** The events of all probes of one name, in order. Their values are read by going back to them. */
class ProbeEvents {
  readonly cycles: number[] = [];
  readonly probes: Probe[] = [];

  get length(): number {
    return this.cycles.length;
  }

  at(index: number): ProbeEvent | undefined {
    if (index < 0 || index >= this.length) return undefined;
    return { probe: this.probes[index], cycle: this.cycles[index], index };
  }

  /** How many have happened by `cycle`, counting those at it. */
  countUpTo(cycle: number): number {
    return countUpTo(this.length, (i) => this.cycles[i], cycle);
  }

  /** Those after `from`, up to and at `to`. */
  between(from: number, to: number): ProbeEvent[] {
    const first = this.countUpTo(from);
    return countUp(this.countUpTo(to) - first, first).flatMap((index) => this.at(index) ?? []);
  }

  lastUpTo(cycle: number): ProbeEvent | undefined {
    return this.at(this.countUpTo(cycle) - 1);
  }
}

/** When each probe was passed. */
export class ProbeLog {
  readonly byName = new Map<string, ProbeEvents>();

  listenTo(machine: Machine): void {
    for (const probe of machine.program.probes) {
      const events = this.named(probe.name);
      machine.watch(probe.pcBytes, () => {
        events.cycles.push(machine.cpu.cycles);
        events.probes.push(probe);
      });
    }
  }

  /** Empty if the image has no such probe. */
  named(name: string): ProbeEvents {
    const events = this.byName.get(name) ?? new ProbeEvents();
    this.byName.set(name, events);
    return events;
  }
}
