import { useRef, useState } from 'react';
import { messageOf } from '../../core/base/errors';
import { useFileDrag } from '../parts/useFileDrag';
import { keepLocalFile, readLocalFile, type LocalFile } from './local-files';

/** Which of Profile's two runs a file is opened as. */
export type Side = 'subject' | 'baseline';

export interface FileOpening {
  readonly open: (file: File, side?: Side) => void;
  /** Why the last file was refused. */
  readonly refusal: string | undefined;
  /** A file that waits for the user to name its chip. */
  readonly waiting: LocalFile | undefined;
  readonly chooseChip: (mcu: string) => void;
  readonly dismiss: () => void;
  /** Whether a file is being dragged over the window. */
  readonly dragging: boolean;
}

interface Handlers {
  /** The chip that was chosen for a file of this name before, if any. */
  readonly knownChip: (name: string) => string | undefined;
  /** Where a dropped file goes. */
  readonly sideOfDrop?: (name: string) => Side;
  readonly onOpened: (file: LocalFile, side: Side) => void;
}

/** Takes files that are picked, or dropped anywhere. One that is refused changes nothing else. */
export function useFileOpening({ knownChip, sideOfDrop, onOpened }: Handlers): FileOpening {
  const [outcome, setOutcome] = useState<{ refusal?: string; waiting?: [LocalFile, Side] }>({});
  const [dragging, setDragging] = useState(false);
  const latest = useRef<File>(undefined);

  const accept = (file: LocalFile, side: Side): void => {
    setOutcome({});
    keepLocalFile(file);
    onOpened(file, side);
  };
  const open = (picked: File, side: Side = 'subject'): void => {
    latest.current = picked;
    readLocalFile(picked).then(
      (file) => {
        if (latest.current !== picked) return;
        const mcu = file.chips?.find(({ name }) => name === knownChip(file.origin.name))?.name;
        if (file.chips && !mcu) setOutcome({ waiting: [file, side] });
        else accept({ ...file, mcu }, side);
      },
      (error: unknown) => latest.current === picked && setOutcome({ refusal: messageOf(error) }),
    );
  };

  useFileDrag(({ type, relatedTarget }, files) => {
    setDragging(type === 'dragover' || (type === 'dragleave' && relatedTarget !== null));
    if (type !== 'drop') return;
    if (files.length === 1) open(files[0], sideOfDrop?.(files[0].name));
    else setOutcome({ refusal: 'Drop one file at a time.' });
  });

  const { refusal, waiting } = outcome;
  return {
    open,
    refusal,
    waiting: waiting?.[0],
    chooseChip: (mcu) => waiting && accept({ ...waiting[0], mcu }, waiting[1]),
    dismiss: () => setOutcome({}),
    dragging,
  };
}
