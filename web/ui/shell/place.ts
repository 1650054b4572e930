import type { ComponentType } from 'react';
import type { ScreenProps } from './screen-props';
import type { Framing } from './shell-link';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Screen {
  /** Its name in a link. */
  readonly route: string;
  readonly label: string;
  readonly View: ComponentType<ScreenProps>;
  /** The ids that `embed=` takes, each with the link values without which that view is not drawn. */
  readonly embeds: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** For a screen that is presented whole, and not by its views: the room that it needs. */
  readonly wholeSlide?: Size;
}

/** What the link asks for. */
export interface Place {
  readonly screen: Screen;
  /** The link without its framing. */
  readonly hash: string;
  /** The screen's own values. A change of framing alone leaves them the same object. */
  readonly values: URLSearchParams;
  readonly framing: Framing;
  /** In presenter mode, on the tour, or embedded. */
  readonly onSlide: boolean;
  /** Whether the link names a screen and could be read. */
  readonly sound: boolean;
  readonly problems: readonly string[];
}
