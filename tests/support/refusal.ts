import { InputError } from '../../web/core/base/errors';

/** The message of the `InputError` that `action` throws, if any. Other errors pass through. */
export function refusal(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
