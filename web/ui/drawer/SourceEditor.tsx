import { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { keepInView } from '../parts/keep-in-view';
import { lineStarts, setMarks, sourceState, type Marks } from './source-state';

interface SourceEditorProps extends Marks {
  readonly file: string;
  readonly text: string;
  readonly onToggle: (line: number) => void;
}

/** The height of a wrapped line is a guess until it is drawn, so the first scroll may fall short. */
const SCROLL_PASSES = 3;

function showCaretLine(view: EditorView, passes: number): void {
  view.requestMeasure({
    key: showCaretLine,
    read: () => view.lineBlockAt(view.state.selection.main.head),
    // On a slide the editor is scaled, and it measures lines as they are seen.
    write({ top, height }, { scaleY }) {
      keepInView(view.scrollDOM, top / scaleY, height / scaleY, height / scaleY);
      // A new editor ignores scroll events, and would leave the lines in view undrawn.
      view.requestMeasure({ read: () => undefined });
      if (passes > 1) requestAnimationFrame(() => showCaretLine(view, passes - 1));
    },
  });
}

export function SourceEditor({
  file,
  text,
  current,
  breakLines,
  onToggle,
}: SourceEditorProps): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const toggle = useEffectEvent(onToggle);

  // One view serves every file, so that it keeps the focus when a step leaves the file.
  useEffect(() => {
    const view = new EditorView({ parent: holder.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    editor.current?.setState(sourceState(file, text, (line) => toggle(line)));
    editor.current?.scrollDOM.scrollTo(0, 0);
  }, [file, text]);

  useEffect(() => {
    editor.current?.dispatch({ effects: setMarks.of({ current, breakLines }) });
  }, [text, current, breakLines]);

  useEffect(() => {
    const view = editor.current;
    const anchor = view ? lineStarts(view.state.doc, [current]).at(0) : undefined;
    if (!view || anchor === undefined) return;
    view.dispatch({ selection: { anchor } });
    showCaretLine(view, SCROLL_PASSES);
  }, [text, current]);

  return <div ref={holder} className="machine-editor code-view" />;
}
