import { useMemo } from 'react';
import { quoted } from '../../core/base/errors';
import { parseLink } from '../links/hash';
import { framed, readFraming } from './shell-link';
import { useHash } from './location';
import type { Place, Screen } from './place';
import { SCREENS } from './screens';

function useValues(hash: string, needs: Screen['embeds'][string] | undefined): URLSearchParams {
  return useMemo(() => {
    const { values } = parseLink(hash);
    for (const [name, value] of Object.entries(needs ?? {})) values.set(name, value);
    return values;
  }, [hash, needs]);
}

export function usePlace(): Place {
  const whole = useHash();
  const link = parseLink(whole);
  const named = SCREENS.find(({ route }) => route === link.screen);
  const screen = named ?? SCREENS[0];
  const { framing, problems } = readFraming(link.values, Object.keys(screen.embeds));
  const { present, tour, embed } = framing;

  const hash = link.problem ? '' : framed(whole, {});
  const values = useValues(hash, embed === undefined ? undefined : screen.embeds[embed]);

  const unknown =
    !named &&
    link.screen !== '' &&
    `This link is broken: there is no screen ${quoted(link.screen)}. Here is ${screen.label} instead.`;
  return {
    screen,
    hash,
    values,
    framing,
    onSlide: Boolean(present ?? tour ?? embed),
    sound: link.problem === undefined && named !== undefined,
    problems: [link.problem, unknown, ...problems].filter((text) => typeof text === 'string'),
  };
}
