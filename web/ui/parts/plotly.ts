/** Plotly's core with only the traces that we draw. It is large, so import it lazily. */
import bar from 'plotly.js/lib/bar';
import Plotly from 'plotly.js/lib/core';

Plotly.register([bar]);

export default Plotly;
