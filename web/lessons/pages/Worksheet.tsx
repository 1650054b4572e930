import { useMemo, type ReactNode } from 'react';
import { lessonsLink } from '../../ui/lessons/lessons-link';
import { exerciseSheet } from '../../core/teaching/sheet';
import { useLesson } from '../../ui/lessons/useResults';
import './print.css';
import './worksheet.css';

/** The seed's exercises: with room to work them, or as a key with the working. */
export function Worksheet({ answers = false }: { readonly answers?: boolean }): ReactNode {
  const { seed } = useLesson();
  const exercises = useMemo(() => Object.values(exerciseSheet(seed)), [seed]);
  return (
    <div className="worksheet stack" data-answers={answers}>
      <div className="row">
        <p>
          ThreeBears Explorer, with the seed <strong>“{seed}”</strong>.
        </p>
        {!answers && <p className="worksheet-name push">Name:</p>}
        <span className="row push no-print">
          <a href={lessonsLink.write({ lesson: answers ? 'exercises' : 'answers', seed })}>
            {answers ? 'The exercises' : 'The answer key'}
          </a>
          <button className="button primary" onClick={() => window.print()}>
            Print
          </button>
        </span>
      </div>
      {exercises.map(({ lesson, title, given, parts }, i) => (
        <section key={title} className="card">
          <h2>
            {i + 1}. {title} <small className="muted">Lesson {lesson}</small>
          </h2>
          {given.map((line) => (
            <p key={line}>{line}</p>
          ))}
          <ol type="a">
            {parts.map(({ question, working, answer }) => (
              <li key={question}>
                <p>{question}</p>
                {answers && (
                  <div className="worksheet-working">
                    {working.map((line, row) => (
                      <p key={row}>{line}</p>
                    ))}
                    <strong>Answer: {answer}</strong>
                  </div>
                )}
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
