import { describe, expect, it } from 'vitest';
import { exchangeLink } from '../../web/ui/exchange/exchange-link';
import { parseLink } from '../../web/ui/links/hash';
import { noiseLink } from '../../web/ui/noise/noise-link';
import { iframeSnippet } from '../../web/ui/present/iframe-snippet';
import { beatLink, beatOf, sequenceOf } from '../../web/ui/present/sequences';
import { tourStops } from '../../web/ui/present/tour-stops';
import { profileLink } from '../../web/ui/profile/profile-link';
import { framed, framedLike, readFraming } from '../../web/ui/shell/shell-link';
import { stepLink } from '../../web/ui/step/step-link';
import { tradeoffsLink } from '../../web/ui/tradeoffs/tradeoffs-link';
import { IMAGES } from '../support/assets';

const READERS = {
  exchange: exchangeLink.read,
  step: stepLink.read,
  profile: profileLink.read,
  tradeoffs: tradeoffsLink.read,
  noise: noiseLink.read,
};

function problemsOf(hash: string) {
  const { screen, values } = parseLink(hash);
  return READERS[screen as keyof typeof READERS](values, IMAGES).problems;
}

describe("a link's framing", () => {
  const read = (hash: string) => readFraming(parseLink(hash).values, ['stage']);

  it("comes and goes without touching the screen's values", () => {
    const plain = '#/step?v=1&seed=a+%26theme%3Ddark&watch=1,2';
    const embedded = framed(plain, { embed: 'stage', theme: 'dark' });
    expect(embedded).toBe(`${plain}&embed=stage&theme=dark`);
    expect(framed(embedded, {})).toBe(plain);
    expect(framedLike('#/noise', embedded)).toBe('#/noise?embed=stage&theme=dark');
    expect(framedLike('#/noise', plain)).toBe('#/noise');
    expect(framed('', { present: '1' })).toBe('#/?present=1');
  });

  it('keeps its good values when others are bad', () => {
    const { framing, problems } = read('#/step?present=1&embed=chart&theme=pink&tour=9');
    expect(framing).toEqual({ present: '1' });
    expect(problems).toHaveLength(3);
  });

  it('lets an embedded view stand alone', () => {
    expect(read('#/step?present=1&tour=uno&embed=stage').framing).toEqual({ embed: 'stage' });
  });

  it('stays text in a snippet', () => {
    expect(iframeSnippet('https://a.example/#/?a="><b>&c', "Bob's")).toContain(
      '<iframe src="https://a.example/#/?a=&#34;&#62;&#60;b&#62;&amp;c" title="Bob&#39;s" ',
    );
  });
});

describe('what is presented', () => {
  it.each(['exchange', 'profile', 'tradeoffs', 'noise'])('on %s is all sound links', (route) => {
    const sequence = sequenceOf(route, IMAGES)!;
    let values = new URLSearchParams();
    expect(beatOf(sequence, values)).toBe(0);
    for (const index of sequence.keys()) {
      const hash = beatLink(route, sequence, index, values);
      values = parseLink(hash).values;
      expect([beatOf(sequence, values), ...problemsOf(hash)], hash).toEqual([index]);
    }
  });

  it('on the tour is sound links that last two minutes', () => {
    const stops = Object.values(tourStops(IMAGES));
    expect(stops.flatMap(({ link }) => problemsOf(link))).toEqual([]);
    expect(stops.reduce((sum, { seconds }) => sum + seconds, 0)).toBe(120);
    expect(stops.map(({ caption }) => caption).join()).not.toMatch(/NaN|undefined|−|-\d+%/);
  });
});
