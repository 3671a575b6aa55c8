from .errors import InputError as InputError
from .graph import Graph as Graph
from .io.read import read_graph as read_graph
from .methods.registry import embed as embed
from .ppr.returns import return_probabilities as return_probabilities
from .ppr.sequences import alpha_grid as alpha_grid
from .ppr.sequences import ppr_sequences as ppr_sequences
