/** Plotly's core with only the traces that we draw. It is large, so import it lazily. */
import bar from 'plotly.js/lib/bar';
import Plotly from 'plotly.js/lib/core';

// The core has the scatter trace already.
Plotly.register([bar]);

export default Plotly;
