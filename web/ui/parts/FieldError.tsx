import type { ReactNode } from 'react';

/** Why what was typed into the field beside it is refused, if it is. */
export function FieldError({ error }: { readonly error: string | undefined }): ReactNode {
  if (error === undefined) return null;
  return (
    <p className="field-error bad small" role="alert">
      {error}
    </p>
  );
}
