import { useState, type ReactNode } from 'react';
import {
  documentText,
  MAX_DOCUMENT_BYTES,
  readDocument,
  tooBig,
  type Format,
} from '../../core/base/documents';
import { InputError, messageOf, printable } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { TextBox } from './Field';
import { FileButton } from './FileButton';
import { urlOf } from '../shell/location';
import { CopyButton } from './CopyButton';
import { download, fileStem } from './download';
import { readFile } from './read-file';
import './share.css';
import { useFileDrag } from './useFileDrag';

/** Well under what the page reads, since mail and chat programs cut longer ones. */
const MAX_SHARED_CHARACTERS = 8000;

type Opener<Value> = (value: Value, name: string) => void;

interface ShareProps<Value extends object> {
  readonly format: Format<Value>;
  readonly value: Value;
  /** What its file is called. */
  readonly name: string;
  /** The part of its link from `#` on. */
  readonly link: () => string | Promise<string>;
  /** Takes a file that was picked or dropped, with its name but not its ending. */
  readonly onOpen?: Opener<Value>;
  /** For a file that is no document: saves it, and gives its name. */
  readonly save?: () => string;
  /** In place of `onOpen`, for such a file. What it throws is shown. */
  readonly onFile?: (contents: Uint8Array, fileName: string) => void;
}

/** Gives the file's name. */
export function saveDocument<Value extends object>(
  format: Format<Value>,
  value: Value,
  name: string,
): string {
  const fileName = `${fileStem(name)}.${format.kind}.json`;
  download(fileName, new Blob([documentText(format, value)], { type: 'application/json' }));
  return fileName;
}

async function contentsOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_DOCUMENT_BYTES) throw tooBig(printable(file.name));
  return readFile(file);
}

function OpenFile({ onFiles }: { readonly onFiles: (files: File[]) => void }): ReactNode {
  useFileDrag(({ type }, files) => type === 'drop' && onFiles([...files]));
  return <FileButton label="Open file…" onPick={(file) => onFiles([file])} />;
}

/** Passes a document on as a link or a file, and opens such files. */
export function Share<Value extends object>(props: ShareProps<Value>): ReactNode {
  const { format, value, name, link, onOpen, onFile } = props;
  const { save = () => saveDocument(format, value, name) } = props;
  const [notice, setNotice] = useState<{ text: string; failed?: true; url?: string }>();
  const fail = (error: unknown): undefined =>
    void setNotice({ text: messageOf(error), failed: true });

  const address = async (): Promise<string | undefined> => {
    setNotice(undefined);
    const url = urlOf(await link());
    if (url.length <= MAX_SHARED_CHARACTERS) return url;
    setNotice({
      text: `A link would have ${formatCount(url.length)} characters, and one of over ${formatCount(MAX_SHARED_CHARACTERS)} may not arrive whole. So this ${format.noun} was saved as ${save()}. Send that file instead.`,
    });
    return undefined;
  };
  const open = async (files: File[]): Promise<void> => {
    setNotice(undefined);
    if (files.length !== 1) throw new InputError('Drop one file at a time.');
    const [contents, fileName] = [await contentsOf(files[0]), printable(files[0].name)];
    if (onFile) return onFile(contents, fileName);
    const stem = fileName.replace(/\.json$/i, '').replace(`.${format.kind}`, '');
    onOpen?.(readDocument(format, contents, fileName), stem);
  };
  const saveFile = (): void => {
    setNotice(undefined);
    try {
      save();
    } catch (error) {
      fail(error);
    }
  };
  return (
    <>
      <CopyButton
        label="Share link"
        text={() => address().catch(fail)}
        onRefused={(url) => setNotice({ text: 'The browser refused to copy the link.', url })}
      />
      <button className="button" onClick={saveFile}>
        Save file
      </button>
      {(onOpen ?? onFile) && <OpenFile onFiles={(files) => void open(files).catch(fail)} />}
      {notice && (
        <div className="card share-notice" data-right={notice.failed && false} role="alert">
          <p>{notice.text}</p>
          <button className="button" onClick={() => setNotice(undefined)}>
            Dismiss
          </button>
          {notice.url && (
            <TextBox
              aria-label="The link, to copy by hand"
              text={notice.url}
              autoFocus
              onFocus={({ target }) => target.select()}
            />
          )}
        </div>
      )}
    </>
  );
}
