"""The six memory operations that the crew has, for agents outside it."""

from rivalog.pipeline.operations import MOST_ROWS as MOST_ROWS
from rivalog.pipeline.operations import Reply as Reply
from rivalog.pipeline.operations import compact as compact
from rivalog.pipeline.operations import get_history as get_history
from rivalog.pipeline.operations import get_predictions as get_predictions
from rivalog.pipeline.operations import get_profile as get_profile
from rivalog.pipeline.operations import get_strategy as get_strategy
from rivalog.pipeline.operations import search_memory as search_memory
from rivalog.pipeline.operations import store_event as store_event
