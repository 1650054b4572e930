import type { ReactNode } from 'react';

interface CardsViewProps {
  readonly name: string;
  /** The classes that lay out its cards, if they are not just its name. */
  readonly className?: string;
  readonly children: ReactNode;
}

/** A view that fills the stage with cards. The frame is the container whose width they go by. */
export function CardsView({ name, className = name, children }: CardsViewProps): ReactNode {
  return (
    <div className="cards-frame">
      <div className={`cards-view ${className}`} data-testid={name}>
        {children}
      </div>
    </div>
  );
}
