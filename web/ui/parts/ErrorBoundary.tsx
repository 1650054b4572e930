import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/base/errors';
import { Problem } from './Problem';

interface Props {
  /** What fails with its children, as the subject of a sentence. */
  readonly what: string;
  readonly children: ReactNode;
}

/** Keeps a failure, such as a script that does not load, from blanking the rest of the page. */
export class ErrorBoundary extends Component<Props, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    // Only a reload retries a script that failed to load. The link holds the state, so none is lost.
    return (
      <Problem onRetry={() => window.location.reload()}>
        {this.props.what} could not be shown: {this.state.message}
      </Problem>
    );
  }
}
