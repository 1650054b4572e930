import * as Tooltip from '@radix-ui/react-tooltip';
import { useState, type ReactElement, type ReactNode } from 'react';
import { meaningOf, type GlossaryKey } from './glossary';
import './parts.css';

interface HintProps {
  readonly text: ReactNode;
  /** For a child that does nothing else when tapped: touch screens have no hover. */
  readonly openOnTap?: boolean;
  readonly children: ReactElement;
}

/** Explains its child on hover and on focus. */
export function Hint({ text, openOnTap, children }: HintProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Tooltip.Root open={open} onOpenChange={setOpen} disableHoverableContent={!openOnTap}>
      <Tooltip.Trigger
        asChild
        onClick={(event) => {
          if (!openOnTap) return;
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children}
      </Tooltip.Trigger>
      <Tooltip.Portal container={document.querySelector('main')}>
        <Tooltip.Content className="hint" sideOffset={6} collisionPadding={8}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

type TermProps = { readonly children: ReactNode } & (
  | {
      readonly of: GlossaryKey;
      /** What to add about the term in this picture. */
      readonly here?: string;
    }
  | { readonly means: ReactNode }
);

/** A word that explains itself: a term of the glossary, or a label that only this view has. */
export function Term(props: TermProps): ReactNode {
  const text = 'of' in props ? `${meaningOf(props.of)} ${props.here ?? ''}`.trim() : props.means;
  return (
    <Hint text={text} openOnTap>
      <span className="term" tabIndex={0}>
        {props.children}
      </span>
    </Hint>
  );
}
