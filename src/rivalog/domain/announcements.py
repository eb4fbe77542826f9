"""The words for a move read in a company's own post. Its subject is the reader's best guess, so it goes in
a sentence of ours only where the source's wording bears it out."""

import re

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType, ReleaseStage
from rivalog.lexicon import pattern, regex, words
from rivalog.lexicon.verbs import BASE, FORMS

_LEAD_IN = regex(
    r"(?i)^(?:\d\d?[.)] )?(?:(?:introducing|announcing|now available|add(?:ed|s)?|(?:a |brand )?new(?! \w+:))"
    r"[,:]? +)*"
)
_RELEASE = regex(r"(?:[\w@/.-]+ )?v?\d+(?:\.\d+)+(?=$|[:,]| (?i:is|update|release|[-–—]))")
_BEFORE_A_NAME = pattern(
    r"(?:{to_announce}|{retired}|build(?:ing)?|add(?:s|ed|ing)?|meet"
    r"|new|supports?|support for|offers?|launch of)"
    r"(?=[,:]? (?:(?:the|an?|our|its|new|official) )*[\"“]?$)"
)
_AFTER_A_NAME = pattern(
    r"(?:is|are|has|have|will)(?: now| also| be| been| finally)* (?:in )?"
    r"(?:coming|due|available|here|live|open|out|supported|arrived|{available}|{preview}|{retired})|{available}"
)
_NAME_GOES_ON = regex(r" (?!is\b|are\b|ha|will\b|t[oh]|and\b|in\b|wh|so\b)[a-z]")
_NOW_DOES = regex(r" (?:can )?now (?!available|live|in |on |generally)|(?: is| are) now \w+er\b")
_WE_CHANGED = pattern(r"we(?:['’]ve| have)? (?:{improved}|{removal}|redesigned)")
_CHANGED_IN = pattern(r"(?:{improved}|redesigned|(?:to|in|from) (?:the|our))(?= (?:the |our )?$)")
_SAYS_WHAT_IT_IS = regex(
    r"[\"”]?(?:(?:[,:]| [-–—]) (?=an? |the |our |which |\w+ing )| (?=to |that |lets |allows |is an? ))"
)


def deed(event: CompetitorEvent) -> str | None:
    """Such as "opened Private Networking in public beta, for the Scale plan"."""
    if not event.subject or not event.stage or not is_named(event):
        return None
    if re.fullmatch(r"(?i)breaking changes?|deprecat(?:ions?|ed)|remov(?:als?|ed)", event.subject):
        return None  # a heading over what is retired
    what = re.sub(r"^Support (?=for )", "support ", event.subject)
    said = f"{event.title} {event.first_quote}"
    if event.stage is ReleaseStage.RETIRED:
        done = f"is dropping {what}" if words("given_up").search(said) else f"is retiring {what}"
    elif event.event_type is not EventType.FEATURE_LAUNCH:
        return None
    elif event.stage is ReleaseStage.PLANNED:
        done = f"said it will offer {what}"
    elif event.stage is ReleaseStage.PREVIEW:
        done = f"opened {what}" + ("" if words("preview").search(what) else f" in {_preview(event)}")
    elif _is_generally_available(what, said):
        done = f"made {what} generally available"
    elif _was_only_changed(what, event):
        return None
    else:
        # "Added" is true of a feature, and of another's product that the company has only taken up.
        is_its_own = event.competitor.split()[0].lower() in what.lower() and not words("hosting").search(what)
        done = f"{'launched' if is_its_own else 'added'} {what}"
    if (whom := _for_whom(event)).lower() not in what.lower():
        done += f", for the {whom}" if event.plan else f", in {whom}"
    if (version := release(event)) and event.competitor not in version:
        done += f", in {version}"
    return done


def own_words(event: CompetitorEvent) -> str:
    """What tells the move by itself. A heading is often a mere label, and its text may not name it."""
    has_terms = event.event_type is EventType.PRICING_CHANGE or event.stage is ReleaseStage.RETIRED
    if event.description and (has_terms or (event.subject or "").lower() in event.description.lower()):
        return event.description
    is_fuller = has_terms or (event.subject or "").lower() not in event.title.lower()
    return event.first_quote if is_fuller and event.first_quote else event.title


def after_the_name(event: CompetitorEvent, sentence: str) -> str:
    """ "a planner for routes" from "Today we bring you Maps, a planner for routes"."""
    if not (event.subject and deed(event)) or (start := sentence.lower().find(event.subject.lower())) < 0:
        return sentence
    rest = _SAYS_WHAT_IT_IS.match(sentence, start + len(event.subject))
    is_qualified = re.search(r"\d", sentence[:start]) or words("plan", "denial").search(sentence[:start])
    return sentence[rest.end() :] if rest and not is_qualified else sentence


def name(event: CompetitorEvent) -> str:
    """For a list: a short heading as it stands, or else the subject."""
    title, subject = _LEAD_IN.sub("", event.title).rstrip(".!") or event.title, event.subject or ""
    is_fuller = subject.lower() in title.lower() and len(title.split()) <= 10
    is_sure = bool(subject) and (event.prominence is None or (" " in subject and is_named(event)))
    said = subject if is_sure and (not is_fuller or event.stage is ReleaseStage.RETIRED) else title
    unsaid = [note for note in (_preview(event), _for_whom(event)) if note.lower() not in said.lower()]
    return f"{said} ({', '.join(unsaid)})" if unsaid else said


def release(event: CompetitorEvent) -> str:
    """The product and version whose notes it was read in: perhaps a side project, or another's."""
    is_an_item = event.prominence is not None and event.evidence and event.evidence[0].title != event.title
    found = _RELEASE.search(_LEAD_IN.sub("", event.evidence[0].title)) if is_an_item else None
    return found[0] if found and found[0].lower() not in (event.subject or "").lower() else ""


def is_named(event: CompetitorEvent) -> bool:
    """Its subject was given, is all that the heading says, or stands where announcements put a name."""
    if not (subject := event.subject) or event.prominence is None:
        return bool(subject)
    first, *others = subject.lower().split()
    if len(others) > 3 and others[0] != "for" and FORMS.get(first) == (first, BASE):
        return False  # "Keep data when you move"
    if _LEAD_IN.sub("", event.title).partition(" (")[0].rstrip(".!").lower() == subject.lower():
        return True
    for text in (event.title, event.first_quote):
        before, found, after = text.lower().partition(subject.lower())
        is_whole = others or not _NAME_GOES_ON.match(after)
        if found and is_whole and (_BEFORE_A_NAME.search(before) or _AFTER_A_NAME.match(after.lstrip())):
            return True
    return False


def _is_generally_available(what: str, said: str) -> bool:
    clauses = re.split(r"[.!,;&] |\b(?:and|plus|with|before|ahead|towards?|soon|coming)\b", said.lower())
    is_said = any(what.lower() in clause and words("available").search(clause) for clause in clauses)
    return is_said and not words("available").search(what)


def _was_only_changed(what: str, event: CompetitorEvent) -> bool:
    """A heading may name the old thing that has something new: "CLI", over "The CLI now has a dry run"."""
    before, found, after = event.first_quote.lower().partition(what.lower())
    if event.title.lower() != what.lower():
        return False
    if not found:
        return bool(_WE_CHANGED.search(event.first_quote))
    return bool(_NOW_DOES.match(after) or _CHANGED_IN.search(before))


def _preview(event: CompetitorEvent) -> str:
    """The source's word for it."""
    if event.stage is not ReleaseStage.PREVIEW:
        return ""
    found = words("preview").search(event.all_words)
    return re.sub(r"(?<=beta)s$|(?<=preview)\w+$", "", found[0].lower()) if found else "preview"


def _for_whom(event: CompetitorEvent) -> str:
    if event.plan:
        return f"{event.plan} {'plans' if re.search(r'paid|[ ,]', event.plan) else 'plan'}"
    return event.region or ""
