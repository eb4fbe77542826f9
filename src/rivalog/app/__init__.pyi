from . import access as access  # tokens and logins
from . import archive as archive  # stored briefings
from . import background as background  # runs in a thread, for the servers
from . import battlecards as battlecards
from . import briefing as briefing  # the main job: research a topic and brief on it
from . import capabilities as capabilities  # the matrix of who has what
from . import competitors as competitors  # profiles, prices, promises and comparisons
from . import delivery as delivery  # channels, alerts and sending
from . import demo as demo
from . import doctor as doctor
from . import dossiers as dossiers
from . import forecasts as forecasts  # strategies, predictions and backtests
from . import history as history  # listing, searching and correcting events
from . import ingest as ingest  # adding an article or a note
from . import period_report as period_report
from . import questions as questions
from . import removals as removals  # undo
from . import review as review
from . import runs as runs  # audit trails
from . import schedules as schedules
from . import settings as settings  # and opening the store
from . import suggestions as suggestions  # competitors for a new topic
from . import transfer as transfer  # import, export and backup
from . import watchlists as watchlists
