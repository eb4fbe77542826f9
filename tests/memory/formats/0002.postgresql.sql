
SELECT pg_catalog.set_config('search_path', '', false);

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;

CREATE TABLE public.access_tokens (
    id text NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    can_write boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);

CREATE TABLE public.alert_rules (
    id bigint NOT NULL,
    channel_id bigint NOT NULL,
    competitor_key text,
    event_types json NOT NULL,
    min_impact double precision NOT NULL,
    rumours boolean NOT NULL,
    record_mark bigint NOT NULL
);

CREATE SEQUENCE public.alert_rules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.alert_rules_id_seq OWNED BY public.alert_rules.id;

CREATE TABLE public.alerted_events (
    channel_id bigint NOT NULL,
    event_id text NOT NULL,
    delivery_id bigint NOT NULL,
    competitor_key text NOT NULL
);

CREATE TABLE public.approvals (
    briefing_id text NOT NULL,
    topic_key text NOT NULL,
    day date NOT NULL,
    approved_by text,
    approved_at timestamp with time zone
);

CREATE TABLE public.briefed_competitors (
    competitor_id bigint NOT NULL,
    briefing_seq bigint NOT NULL
);

CREATE TABLE public.briefed_events (
    event_id text NOT NULL,
    briefing_seq bigint NOT NULL,
    status text NOT NULL,
    treatment text NOT NULL
);

CREATE TABLE public.briefed_judgements (
    briefing_seq bigint NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.briefings (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    id text NOT NULL,
    topic_key text NOT NULL,
    record_mark bigint NOT NULL,
    body text NOT NULL,
    scope text,
    unsent boolean DEFAULT false NOT NULL,
    retold_on date
);

CREATE SEQUENCE public.briefings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.briefings_seq_seq OWNED BY public.briefings.seq;

CREATE TABLE public.capabilities (
    id bigint NOT NULL,
    topic_key text NOT NULL,
    text text NOT NULL
);

CREATE SEQUENCE public.capabilities_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.capabilities_id_seq OWNED BY public.capabilities.id;

CREATE TABLE public.card_notes (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    note_id text NOT NULL,
    competitor_key text NOT NULL,
    action text NOT NULL,
    kind text NOT NULL,
    text text NOT NULL,
    answer text NOT NULL,
    author text NOT NULL,
    record_mark bigint NOT NULL
);

CREATE SEQUENCE public.card_notes_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.card_notes_seq_seq OWNED BY public.card_notes.seq;

CREATE TABLE public.cells (
    competitor_key text NOT NULL,
    capability_key text NOT NULL,
    mark text NOT NULL,
    body text NOT NULL
);

CREATE TABLE public.channels (
    id bigint NOT NULL,
    key text NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    service text NOT NULL,
    trusted boolean NOT NULL,
    briefings boolean NOT NULL,
    topics json NOT NULL
);

CREATE SEQUENCE public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.channels_id_seq OWNED BY public.channels.id;

CREATE TABLE public.competitor_names (
    key text NOT NULL,
    competitor_id bigint NOT NULL,
    name text NOT NULL,
    is_alias boolean NOT NULL
);

CREATE TABLE public.competitors (
    id bigint NOT NULL,
    name text NOT NULL
);

CREATE SEQUENCE public.competitors_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.competitors_id_seq OWNED BY public.competitors.id;

CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    channel_id bigint NOT NULL,
    briefing_id text,
    state text NOT NULL,
    attempts integer NOT NULL,
    queued_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    settled_at timestamp with time zone,
    detail text NOT NULL
);

CREATE SEQUENCE public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;

CREATE TABLE public.event_records (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    event_id text NOT NULL,
    kind text NOT NULL,
    competitor_key text NOT NULL,
    event_type text NOT NULL,
    date date NOT NULL,
    fingerprint text NOT NULL,
    body text NOT NULL,
    detail json
);

CREATE SEQUENCE public.event_records_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.event_records_seq_seq OWNED BY public.event_records.seq;

CREATE TABLE public.event_versions (
    id bigint NOT NULL,
    event_id text NOT NULL,
    known_from date NOT NULL,
    known_until date NOT NULL,
    competitor_id bigint NOT NULL,
    event_type text NOT NULL,
    date date NOT NULL,
    status text NOT NULL,
    subtype text,
    direction text,
    wording_seq bigint NOT NULL,
    body text NOT NULL
);

CREATE SEQUENCE public.event_versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.event_versions_id_seq OWNED BY public.event_versions.id;

CREATE TABLE public.event_words (
    rowid bigint NOT NULL,
    words tsvector NOT NULL
);

CREATE TABLE public.grades (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    prediction_id text NOT NULL,
    by_person boolean NOT NULL,
    body text NOT NULL
);

CREATE SEQUENCE public.grades_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.grades_seq_seq OWNED BY public.grades.seq;

CREATE TABLE public.logins (
    hash text NOT NULL,
    token_id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.mirror_bank (
    name text NOT NULL,
    home text NOT NULL,
    last_version_id bigint NOT NULL
);

CREATE TABLE public.mirrored_events (
    event_id text NOT NULL,
    version_id bigint,
    digest text
);

CREATE TABLE public.model_answers (
    seq bigint NOT NULL,
    question text NOT NULL,
    competitor_key text NOT NULL,
    follows bigint,
    body text
);

CREATE SEQUENCE public.model_answers_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.model_answers_seq_seq OWNED BY public.model_answers.seq;

CREATE TABLE public.name_records (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    competitor_key text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL
);

CREATE SEQUENCE public.name_records_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.name_records_seq_seq OWNED BY public.name_records.seq;

CREATE TABLE public.observations (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    competitor_key text NOT NULL,
    kind text NOT NULL,
    target text NOT NULL,
    data json NOT NULL
);

CREATE SEQUENCE public.observations_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.observations_seq_seq OWNED BY public.observations.seq;

CREATE TABLE public.passage_vectors (
    id bigint NOT NULL,
    vector public.halfvec(384) NOT NULL
);

CREATE TABLE public.passage_words (
    rowid bigint NOT NULL,
    words tsvector NOT NULL
);

CREATE TABLE public.passages (
    id bigint NOT NULL,
    snapshot_id text NOT NULL,
    start integer NOT NULL,
    length integer NOT NULL,
    heading text NOT NULL
);

CREATE SEQUENCE public.passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.passages_id_seq OWNED BY public.passages.id;

CREATE TABLE public.predictions (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    id text NOT NULL,
    competitor_key text NOT NULL,
    body text NOT NULL
);

CREATE SEQUENCE public.predictions_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.predictions_seq_seq OWNED BY public.predictions.seq;

CREATE TABLE public.readings (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    source_id bigint NOT NULL,
    status text NOT NULL,
    url text NOT NULL,
    detail text NOT NULL,
    covers_from date
);

CREATE SEQUENCE public.readings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.readings_seq_seq OWNED BY public.readings.seq;

CREATE TABLE public.removals (
    id bigint NOT NULL,
    what text NOT NULL,
    removed_at timestamp with time zone NOT NULL,
    rows json NOT NULL
);

CREATE SEQUENCE public.removals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.removals_id_seq OWNED BY public.removals.id;

CREATE TABLE public.review_edits (
    id bigint NOT NULL,
    topic_key text NOT NULL,
    day date NOT NULL,
    action text NOT NULL,
    item text NOT NULL,
    text text NOT NULL,
    author text NOT NULL,
    competitor_key text,
    issued_in text
);

CREATE SEQUENCE public.review_edits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.review_edits_id_seq OWNED BY public.review_edits.id;

CREATE TABLE public.rivalog_format (
    version_num character varying(32) NOT NULL
);

CREATE TABLE public.rulings (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    competitor_key text NOT NULL,
    capability_key text NOT NULL,
    body text
);

CREATE SEQUENCE public.rulings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.rulings_seq_seq OWNED BY public.rulings.seq;

CREATE TABLE public.run_steps (
    seq bigint NOT NULL,
    run_seq bigint NOT NULL,
    competitor_key text NOT NULL,
    follows bigint,
    body text
);

CREATE SEQUENCE public.run_steps_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.run_steps_seq_seq OWNED BY public.run_steps.seq;

CREATE TABLE public.runs (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    id text NOT NULL,
    topic_key text NOT NULL,
    body text NOT NULL
);

CREATE SEQUENCE public.runs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.runs_seq_seq OWNED BY public.runs.seq;

CREATE TABLE public.schedules (
    topic_key text NOT NULL,
    recurrence text NOT NULL,
    needs_approval boolean NOT NULL,
    discover boolean NOT NULL,
    due_at bigint NOT NULL,
    attempts integer NOT NULL,
    briefing_before text,
    last_outcome text NOT NULL
);

CREATE TABLE public.seen_items (
    source_id bigint NOT NULL,
    key text NOT NULL
);

CREATE TABLE public.snapshot_subjects (
    snapshot_id text NOT NULL,
    competitor_key text NOT NULL,
    is_publisher boolean
);

CREATE TABLE public.snapshots (
    id text NOT NULL,
    text text NOT NULL,
    title text,
    url text,
    published date,
    first_seen date,
    known_from date,
    replaced_on date
);

CREATE TABLE public.sources (
    id bigint NOT NULL,
    watch_id bigint NOT NULL,
    kind text NOT NULL,
    target text NOT NULL,
    trusted boolean NOT NULL,
    reason text NOT NULL,
    found_by bigint,
    dismissed boolean NOT NULL,
    state json NOT NULL,
    event_types json NOT NULL,
    secret text
);

CREATE SEQUENCE public.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.sources_id_seq OWNED BY public.sources.id;

CREATE TABLE public.strategies (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    competitor_key text NOT NULL,
    body text NOT NULL
);

CREATE SEQUENCE public.strategies_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.strategies_seq_seq OWNED BY public.strategies.seq;

CREATE TABLE public.tallies (
    competitor_id bigint NOT NULL,
    day date NOT NULL,
    event_type text NOT NULL,
    change integer NOT NULL
);

CREATE TABLE public.topics (
    key text NOT NULL,
    name text NOT NULL,
    about text NOT NULL
);

CREATE TABLE public.unencoded (
    seq bigint NOT NULL
);

CREATE TABLE public.unsplit (
    snapshot_id text NOT NULL
);

CREATE TABLE public.vectors (
    id bigint NOT NULL,
    seq bigint NOT NULL,
    vector public.halfvec(384) NOT NULL
);

CREATE SEQUENCE public.vectors_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.vectors_id_seq OWNED BY public.vectors.id;

CREATE TABLE public.votes (
    seq bigint NOT NULL,
    known_on date NOT NULL,
    written_at timestamp with time zone NOT NULL,
    topic_key text NOT NULL,
    event_id text NOT NULL,
    vote text
);

CREATE SEQUENCE public.votes_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.votes_seq_seq OWNED BY public.votes.seq;

CREATE TABLE public.watches (
    id bigint NOT NULL,
    topic_key text NOT NULL,
    competitor_id bigint NOT NULL,
    include json NOT NULL,
    exclude json NOT NULL,
    own boolean
);

CREATE SEQUENCE public.watches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.watches_id_seq OWNED BY public.watches.id;

ALTER TABLE ONLY public.alert_rules ALTER COLUMN id SET DEFAULT nextval('public.alert_rules_id_seq'::regclass);

ALTER TABLE ONLY public.briefings ALTER COLUMN seq SET DEFAULT nextval('public.briefings_seq_seq'::regclass);

ALTER TABLE ONLY public.capabilities ALTER COLUMN id SET DEFAULT nextval('public.capabilities_id_seq'::regclass);

ALTER TABLE ONLY public.card_notes ALTER COLUMN seq SET DEFAULT nextval('public.card_notes_seq_seq'::regclass);

ALTER TABLE ONLY public.channels ALTER COLUMN id SET DEFAULT nextval('public.channels_id_seq'::regclass);

ALTER TABLE ONLY public.competitors ALTER COLUMN id SET DEFAULT nextval('public.competitors_id_seq'::regclass);

ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);

ALTER TABLE ONLY public.event_records ALTER COLUMN seq SET DEFAULT nextval('public.event_records_seq_seq'::regclass);

ALTER TABLE ONLY public.event_versions ALTER COLUMN id SET DEFAULT nextval('public.event_versions_id_seq'::regclass);

ALTER TABLE ONLY public.grades ALTER COLUMN seq SET DEFAULT nextval('public.grades_seq_seq'::regclass);

ALTER TABLE ONLY public.model_answers ALTER COLUMN seq SET DEFAULT nextval('public.model_answers_seq_seq'::regclass);

ALTER TABLE ONLY public.name_records ALTER COLUMN seq SET DEFAULT nextval('public.name_records_seq_seq'::regclass);

ALTER TABLE ONLY public.observations ALTER COLUMN seq SET DEFAULT nextval('public.observations_seq_seq'::regclass);

ALTER TABLE ONLY public.passages ALTER COLUMN id SET DEFAULT nextval('public.passages_id_seq'::regclass);

ALTER TABLE ONLY public.predictions ALTER COLUMN seq SET DEFAULT nextval('public.predictions_seq_seq'::regclass);

ALTER TABLE ONLY public.readings ALTER COLUMN seq SET DEFAULT nextval('public.readings_seq_seq'::regclass);

ALTER TABLE ONLY public.removals ALTER COLUMN id SET DEFAULT nextval('public.removals_id_seq'::regclass);

ALTER TABLE ONLY public.review_edits ALTER COLUMN id SET DEFAULT nextval('public.review_edits_id_seq'::regclass);

ALTER TABLE ONLY public.rulings ALTER COLUMN seq SET DEFAULT nextval('public.rulings_seq_seq'::regclass);

ALTER TABLE ONLY public.run_steps ALTER COLUMN seq SET DEFAULT nextval('public.run_steps_seq_seq'::regclass);

ALTER TABLE ONLY public.runs ALTER COLUMN seq SET DEFAULT nextval('public.runs_seq_seq'::regclass);

ALTER TABLE ONLY public.sources ALTER COLUMN id SET DEFAULT nextval('public.sources_id_seq'::regclass);

ALTER TABLE ONLY public.strategies ALTER COLUMN seq SET DEFAULT nextval('public.strategies_seq_seq'::regclass);

ALTER TABLE ONLY public.vectors ALTER COLUMN id SET DEFAULT nextval('public.vectors_id_seq'::regclass);

ALTER TABLE ONLY public.votes ALTER COLUMN seq SET DEFAULT nextval('public.votes_seq_seq'::regclass);

ALTER TABLE ONLY public.watches ALTER COLUMN id SET DEFAULT nextval('public.watches_id_seq'::regclass);

INSERT INTO public.access_tokens VALUES ('d6d2fc96', 'reader', '07e39b39bc890aceffdacfd72ca73aeba5f1844f02a0528ae3349ec0a4b0217c', false, '2026-12-31 11:37:40.042516+00', NULL);

INSERT INTO public.alert_rules VALUES (1, 1, 'globex', '[]', 0, true, 8);

INSERT INTO public.alerted_events VALUES (1, '4c06c230a4', 1, 'globex');

INSERT INTO public.approvals VALUES ('5d4739d2', 'widgets', '2026-03-06', 'Ana', '2026-12-31 11:37:39.983721+00');

INSERT INTO public.briefed_competitors VALUES (1, 1);
INSERT INTO public.briefed_competitors VALUES (1, 2);
INSERT INTO public.briefed_competitors VALUES (2, 1);
INSERT INTO public.briefed_competitors VALUES (2, 2);

INSERT INTO public.briefed_events VALUES ('8202899167', 1, 'announced', 'shown');
INSERT INTO public.briefed_events VALUES ('8202899167', 2, 'announced', 'shown');
INSERT INTO public.briefed_events VALUES ('b430babc4d', 1, 'announced', 'shown');
INSERT INTO public.briefed_events VALUES ('b430babc4d', 2, 'announced', 'shown');

INSERT INTO public.briefed_judgements VALUES (1, 'prediction', '072223d1', '{"competitor":"Acme","event_type":"funding","direction":null,"min_amount":null,"currency":null,"notable":false,"theme":null,"subtype":null,"subject":null,"stage":null,"role":null,"id":"072223d1","statement":"Acme will raise a round.","probability":0.4,"raw_probability":null,"base_rate":0.3699,"made_on":"2026-03-06","deadline":"2026-06-01","event_ids":["8202899167"],"rationale":"","engine":"person","status":"pending","settled_by":null,"settled_on":null}');
INSERT INTO public.briefed_judgements VALUES (2, 'prediction', '072223d1', '{"competitor":"Acme","event_type":"funding","direction":null,"min_amount":null,"currency":null,"notable":false,"theme":null,"subtype":null,"subject":null,"stage":null,"role":null,"id":"072223d1","statement":"Acme will raise a round.","probability":0.4,"raw_probability":null,"base_rate":0.3699,"made_on":"2026-03-06","deadline":"2026-06-01","event_ids":["8202899167"],"rationale":"","engine":"person","status":"pending","settled_by":null,"settled_on":null}');

INSERT INTO public.briefings VALUES (1, '2026-03-06', '2026-12-31 11:37:39.929473+00', 'c11b1ac7', 'widgets', 8, '{"id":"c11b1ac7","topic":"widgets","as_of":"2026-03-06","status":"partial","engine":"embedded","sections":[{"title":"Executive summary","kind":"summary","claims":[{"text":"“Acme acquires Initech” (2 March).","event_ids":["b430babc4d"],"passages":[],"kind":"fact","quote":"","what_changed":""},{"text":"“Acme adds a dark theme” (2 March).","event_ids":["8202899167"],"passages":[],"kind":"fact","quote":"Widgets are now easier on the eyes.","what_changed":""},{"text":"We have little data on Acme, so it is too early to say what is typical.","event_ids":["8202899167"],"passages":[],"kind":"assessment","quote":"","what_changed":""}]},{"title":"Predictions","kind":"predictions","claims":[{"text":"Your prediction, 40% likely by 1 June against a base rate of 37%: Acme will raise a round.","event_ids":["8202899167"],"passages":[],"kind":"assessment","quote":"","what_changed":""}]}],"new_event_ids":["b430babc4d","8202899167"],"events":[{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":7.5,"impact_basis":"rule","confidence":0.88,"evidence_urls":["https://wire.example/story","https://daily.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","published":null,"title":"","snapshot_id":null,"amount":null,"currency":null},{"url":"https://daily.example/story","quote":"","published":null,"title":"","snapshot_id":null,"amount":null,"currency":null}],"status":"announced","direction":null,"amount":28000000.0,"previous_amount":null,"currency":"USD","unit":null,"percent":null,"subject":null,"stage":null,"plan":null,"region":null,"prominence":null,"counterparty":null,"role":null,"subtype":null,"date_basis":"stated","reread":null},{"id":"8202899167","competitor":"Acme","event_type":"feature_launch","date":"2026-03-02","title":"Acme adds a dark theme","description":"","impact_score":4.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://news.example/35"],"evidence":[{"url":"https://news.example/35","quote":"Widgets are now easier on the eyes.","published":null,"title":"Acme adds a dark theme","snapshot_id":"3463a3b040e33347b62154170a7768db","amount":null,"currency":null}],"status":"announced","direction":null,"amount":null,"previous_amount":null,"currency":null,"unit":null,"percent":null,"subject":null,"stage":null,"plan":null,"region":null,"prominence":null,"counterparty":null,"role":null,"subtype":null,"date_basis":"stated","reread":null}],"sources":[],"notices":["No source was read for Acme and Globex, so only moves already on record are reported. Add one with `rivalog watch widgets Acme --source site:URL`."],"competitors":["Acme","Globex"],"previous_as_of":null,"edition":1,"patterns":[],"strategies":[],"predictions":[{"competitor":"Acme","event_type":"funding","direction":null,"min_amount":null,"currency":null,"notable":false,"theme":null,"subtype":null,"subject":null,"stage":null,"role":null,"id":"072223d1","statement":"Acme will raise a round.","probability":0.4,"raw_probability":null,"base_rate":0.3699,"made_on":"2026-03-06","deadline":"2026-06-01","event_ids":["8202899167"],"rationale":"","engine":"person","status":"pending","settled_by":null,"settled_on":null}],"adjustments":{},"lifts":{},"fiction":false,"reviewed_by":[],"review_notes":[],"dismissed":[]}', '4b7a1d1ae3ad940a', false, NULL);
INSERT INTO public.briefings VALUES (2, '2026-03-06', '2026-12-31 11:37:39.97952+00', '5d4739d2', 'widgets', 8, '{"id":"5d4739d2","topic":"widgets","as_of":"2026-03-06","status":"partial","engine":"embedded","sections":[{"title":"Executive summary","kind":"summary","claims":[{"text":"“Acme acquires Initech” (2 March).","event_ids":["b430babc4d"],"passages":[],"kind":"fact","quote":"","what_changed":""},{"text":"“Acme adds a dark theme” (2 March).","event_ids":["8202899167"],"passages":[],"kind":"fact","quote":"Widgets are now easier on the eyes.","what_changed":""},{"text":"We have little data on Acme, so it is too early to say what is typical.","event_ids":["8202899167"],"passages":[],"kind":"assessment","quote":"","what_changed":""}]},{"title":"Predictions","kind":"predictions","claims":[{"text":"Your prediction, 40% likely by 1 June against a base rate of 37%: Acme will raise a round.","event_ids":["8202899167"],"passages":[],"kind":"assessment","quote":"","what_changed":""}]}],"new_event_ids":["b430babc4d","8202899167"],"events":[{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":7.5,"impact_basis":"rule","confidence":0.88,"evidence_urls":["https://wire.example/story","https://daily.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","published":null,"title":"","snapshot_id":null,"amount":null,"currency":null},{"url":"https://daily.example/story","quote":"","published":null,"title":"","snapshot_id":null,"amount":null,"currency":null}],"status":"announced","direction":null,"amount":28000000.0,"previous_amount":null,"currency":"USD","unit":null,"percent":null,"subject":null,"stage":null,"plan":null,"region":null,"prominence":null,"counterparty":null,"role":null,"subtype":null,"date_basis":"stated","reread":null},{"id":"8202899167","competitor":"Acme","event_type":"feature_launch","date":"2026-03-02","title":"Acme adds a dark theme","description":"","impact_score":4.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://news.example/35"],"evidence":[{"url":"https://news.example/35","quote":"Widgets are now easier on the eyes.","published":null,"title":"Acme adds a dark theme","snapshot_id":"3463a3b040e33347b62154170a7768db","amount":null,"currency":null}],"status":"announced","direction":null,"amount":null,"previous_amount":null,"currency":null,"unit":null,"percent":null,"subject":null,"stage":null,"plan":null,"region":null,"prominence":null,"counterparty":null,"role":null,"subtype":null,"date_basis":"stated","reread":null}],"sources":[],"notices":["No source was read for Acme and Globex, so only moves already on record are reported. Add one with `rivalog watch widgets Acme --source site:URL`."],"competitors":["Acme","Globex"],"previous_as_of":null,"edition":2,"patterns":[],"strategies":[],"predictions":[{"competitor":"Acme","event_type":"funding","direction":null,"min_amount":null,"currency":null,"notable":false,"theme":null,"subtype":null,"subject":null,"stage":null,"role":null,"id":"072223d1","statement":"Acme will raise a round.","probability":0.4,"raw_probability":null,"base_rate":0.3699,"made_on":"2026-03-06","deadline":"2026-06-01","event_ids":["8202899167"],"rationale":"","engine":"person","status":"pending","settled_by":null,"settled_on":null}],"adjustments":{},"lifts":{},"fiction":false,"reviewed_by":["Ana"],"review_notes":[{"author":"Ana","text":"Worth a call.","event_id":null}],"dismissed":[]}', NULL, false, NULL);

INSERT INTO public.capabilities VALUES (1, 'widgets', 'audit log');

INSERT INTO public.card_notes VALUES (1, '2026-03-06', '2026-12-31 11:37:39.994397+00', '6d59e785', 'acme', 'added', 'lose', 'Their dark theme is good.', '', 'Ana', 8);

INSERT INTO public.channels VALUES (1, 'team', 'team', 'json://127.0.0.1/hook', 'json://…', true, true, '[]');

INSERT INTO public.competitor_names VALUES ('acme', 1, 'Acme', false);
INSERT INTO public.competitor_names VALUES ('globex', 2, 'Globex', false);
INSERT INTO public.competitor_names VALUES ('hooli', 3, 'Hooli', false);
INSERT INTO public.competitor_names VALUES ('widgeteer', 1, 'Widgeteer', true);

INSERT INTO public.competitors VALUES (1, 'Acme');
INSERT INTO public.competitors VALUES (2, 'Globex');
INSERT INTO public.competitors VALUES (3, 'Hooli');

INSERT INTO public.deliveries VALUES (1, 1, NULL, 'pending', 0, '2026-03-06 00:00:00+00', '2026-03-06 00:00:00+00', NULL, '');

INSERT INTO public.event_records VALUES (1, '2026-03-02', '2026-12-31 11:37:39.463375+00', '8202899167', 'report', 'acme', 'feature_launch', '2026-03-02', '2dcb42cc47cd3cc6', '{"id":"8202899167","competitor":"Acme","event_type":"feature_launch","date":"2026-03-02","title":"Acme adds a dark theme","description":"","impact_score":4.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://news.example/35"],"evidence":[{"url":"https://news.example/35","quote":"Widgets are now easier on the eyes.","title":"Acme adds a dark theme","snapshot_id":"3463a3b040e33347b62154170a7768db"}],"status":"announced","date_basis":"stated"}', NULL);
INSERT INTO public.event_records VALUES (2, '2026-03-02', '2026-12-31 11:37:39.578834+00', 'b430babc4d', 'report', 'acme', 'acquisition', '2026-03-02', '60265ec62e0877ea', '{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":8.0,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://wire.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","title":""}],"status":"announced","amount":280000000.0,"currency":"USD","date_basis":"stated"}', NULL);
INSERT INTO public.event_records VALUES (3, '2026-03-03', '2026-12-31 11:37:39.579312+00', '51cc0d72ee', 'report', 'acme', 'acquisition', '2026-03-03', '1928b06f7bef3f8a', '{"id":"51cc0d72ee","competitor":"Acme","event_type":"acquisition","date":"2026-03-03","title":"A start-up changes hands","description":"","impact_score":7.0,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://daily.example/story"],"evidence":[{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","date_basis":"stated"}', NULL);
INSERT INTO public.event_records VALUES (4, '2026-03-02', '2026-12-31 11:37:39.579985+00', '170487887b', 'report', 'globex', 'market_signal', '2026-03-02', '02e06a0fe881727e', '{"id":"170487887b","competitor":"Globex","event_type":"market_signal","date":"2026-03-02","title":"Globex moves to the moon","description":"","impact_score":3.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":[],"evidence":[],"status":"announced","date_basis":"stated"}', NULL);
INSERT INTO public.event_records VALUES (5, '2026-03-04', '2026-12-31 11:37:39.588288+00', '51cc0d72ee', 'merge', 'acme', 'acquisition', '2026-03-03', '1928b06f7bef3f8a', '{"id":"51cc0d72ee","competitor":"Acme","event_type":"acquisition","date":"2026-03-03","title":"A start-up changes hands","description":"","impact_score":7.0,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://daily.example/story"],"evidence":[{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","date_basis":"stated"}', '{"into": "b430babc4d", "reason": ""}');
INSERT INTO public.event_records VALUES (6, '2026-03-04', '2026-12-31 11:37:39.588476+00', 'b430babc4d', 'report', 'acme', 'acquisition', '2026-03-03', '1928b06f7bef3f8a', '{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-03","title":"A start-up changes hands","description":"","impact_score":7.0,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://daily.example/story"],"evidence":[{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","date_basis":"stated"}', '{"copy_of": [3]}');
INSERT INTO public.event_records VALUES (7, '2026-03-05', '2026-12-31 11:37:39.60423+00', 'b430babc4d', 'correction', 'acme', 'acquisition', '2026-03-02', 'c6e5af126d4eeeb2', '{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":7.5,"impact_basis":"rule","confidence":0.88,"evidence_urls":["https://wire.example/story","https://daily.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","title":""},{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","amount":28000000.0,"currency":"USD","date_basis":"stated"}', '{"changes": {"amount": 28000000.0}, "before": {"amount": 280000000.0}, "reason": "The filing gives the price"}');
INSERT INTO public.event_records VALUES (8, '2026-03-05', '2026-12-31 11:37:39.615044+00', '170487887b', 'retraction', 'globex', 'market_signal', '2026-03-02', '02e06a0fe881727e', '{"id":"170487887b","competitor":"Globex","event_type":"market_signal","date":"2026-03-02","title":"Globex moves to the moon","description":"","impact_score":3.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":[],"evidence":[],"status":"retracted","date_basis":"stated"}', '{"changes": {"status": "retracted"}, "before": {"status": "announced"}, "reason": ""}');
INSERT INTO public.event_records VALUES (9, '2026-03-02', '2026-12-31 11:37:40.354569+00', '4c06c230a4', 'report', 'globex', 'funding', '2026-03-02', '8357f926f755b8b2', '{"id":"4c06c230a4","competitor":"Globex","event_type":"funding","date":"2026-03-02","title":"Globex may raise","description":"","impact_score":6.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":[],"evidence":[],"status":"rumoured","date_basis":"stated"}', NULL);

INSERT INTO public.event_versions VALUES (1, '8202899167', '2026-03-02', '9999-12-31', 1, 'feature_launch', '2026-03-02', 'announced', NULL, NULL, 1, '{"id":"8202899167","competitor":"Acme","event_type":"feature_launch","date":"2026-03-02","title":"Acme adds a dark theme","description":"","impact_score":4.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://news.example/35"],"evidence":[{"url":"https://news.example/35","quote":"Widgets are now easier on the eyes.","title":"Acme adds a dark theme","snapshot_id":"3463a3b040e33347b62154170a7768db"}],"status":"announced","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (7, '51cc0d72ee', '2026-03-03', '2026-03-04', 1, 'acquisition', '2026-03-03', 'announced', NULL, NULL, 3, '{"id":"51cc0d72ee","competitor":"Acme","event_type":"acquisition","date":"2026-03-03","title":"A start-up changes hands","description":"","impact_score":7.0,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://daily.example/story"],"evidence":[{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (8, 'b430babc4d', '2026-03-02', '2026-03-04', 1, 'acquisition', '2026-03-02', 'announced', NULL, NULL, 2, '{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":8.0,"impact_basis":"rule","confidence":0.8,"evidence_urls":["https://wire.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","title":""}],"status":"announced","amount":280000000.0,"currency":"USD","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (9, 'b430babc4d', '2026-03-04', '2026-03-05', 1, 'acquisition', '2026-03-02', 'announced', NULL, NULL, 2, '{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":8.0,"impact_basis":"rule","confidence":0.88,"evidence_urls":["https://wire.example/story","https://daily.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","title":""},{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","amount":280000000.0,"currency":"USD","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (10, 'b430babc4d', '2026-03-05', '9999-12-31', 1, 'acquisition', '2026-03-02', 'announced', NULL, NULL, 7, '{"id":"b430babc4d","competitor":"Acme","event_type":"acquisition","date":"2026-03-02","title":"Acme acquires Initech","description":"","impact_score":7.5,"impact_basis":"rule","confidence":0.88,"evidence_urls":["https://wire.example/story","https://daily.example/story"],"evidence":[{"url":"https://wire.example/story","quote":"","title":""},{"url":"https://daily.example/story","quote":"","title":""}],"status":"announced","amount":28000000.0,"currency":"USD","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (11, '170487887b', '2026-03-02', '2026-03-05', 2, 'market_signal', '2026-03-02', 'announced', NULL, NULL, 4, '{"id":"170487887b","competitor":"Globex","event_type":"market_signal","date":"2026-03-02","title":"Globex moves to the moon","description":"","impact_score":3.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":[],"evidence":[],"status":"announced","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (12, '170487887b', '2026-03-05', '9999-12-31', 2, 'market_signal', '2026-03-02', 'retracted', NULL, NULL, 8, '{"id":"170487887b","competitor":"Globex","event_type":"market_signal","date":"2026-03-02","title":"Globex moves to the moon","description":"","impact_score":3.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":[],"evidence":[],"status":"retracted","date_basis":"stated"}');
INSERT INTO public.event_versions VALUES (13, '4c06c230a4', '2026-03-02', '9999-12-31', 2, 'funding', '2026-03-02', 'rumoured', NULL, NULL, 9, '{"id":"4c06c230a4","competitor":"Globex","event_type":"funding","date":"2026-03-02","title":"Globex may raise","description":"","impact_score":6.5,"impact_basis":"rule","confidence":0.8,"evidence_urls":[],"evidence":[],"status":"rumoured","date_basis":"stated"}');

INSERT INTO public.event_words VALUES (1, '''acm'':1,2 ''add'':3 ''dark'':5 ''featur'':7 ''launch'':8 ''theme'':6');
INSERT INTO public.event_words VALUES (7, '''acm'':1 ''acquisit'':7 ''chang'':5 ''hand'':6 ''start'':3');
INSERT INTO public.event_words VALUES (8, '''280m'':6 ''acm'':1,2 ''acquir'':3 ''acquisit'':5 ''initech'':4');
INSERT INTO public.event_words VALUES (9, '''280m'':6 ''acm'':1,2 ''acquir'':3 ''acquisit'':5 ''initech'':4');
INSERT INTO public.event_words VALUES (10, '''28m'':6 ''acm'':1,2 ''acquir'':3 ''acquisit'':5 ''initech'':4');
INSERT INTO public.event_words VALUES (11, '''globex'':1,2 ''market'':7 ''moon'':6 ''move'':3 ''signal'':8');
INSERT INTO public.event_words VALUES (12, '''globex'':1,2 ''market'':7 ''moon'':6 ''move'':3 ''signal'':8');
INSERT INTO public.event_words VALUES (13, '''fund'':5 ''globex'':1,2 ''may'':3 ''rais'':4 ''rumour'':6');

INSERT INTO public.grades VALUES (1, '2026-06-02', '2026-12-31 11:37:39.639959+00', '072223d1', true, '{"status":"refuted","event_id":null,"reason":"A person settled it."}');

INSERT INTO public.logins VALUES ('4d2db14cd1690d249a5078989480e794e349e877f10883b4f7aeacfb9b886a79', 'd6d2fc96', '2027-01-01 11:37:40.045246+00');

INSERT INTO public.model_answers VALUES (1, '0123', 'acme', NULL, NULL);
INSERT INTO public.model_answers VALUES (2, '0123', 'globex', 1, 'Nothing new.');

INSERT INTO public.name_records VALUES (1, '2026-12-31', '2026-12-31 11:37:40.019105+00', 'acme', 'alias', 'Widgeteer');

INSERT INTO public.observations VALUES (1, '2026-03-06', '2026-12-31 11:37:40.027143+00', 'acme', 'feed', 'https://acme.example/feed', '{"posts": 1}');

INSERT INTO public.passage_words VALUES (1, '''acm'':1 ''add'':2 ''dark'':4 ''easier'':9 ''eye'':12 ''theme'':5 ''widget'':6');

INSERT INTO public.passages VALUES (1, '3463a3b040e33347b62154170a7768db', 0, 59, '');

INSERT INTO public.predictions VALUES (1, '2026-03-06', '2026-12-31 11:37:39.636172+00', '072223d1', 'acme', '{"competitor":"Acme","event_type":"funding","direction":null,"min_amount":null,"currency":null,"notable":false,"theme":null,"subtype":null,"subject":null,"stage":null,"role":null,"id":"072223d1","statement":"Acme will raise a round.","probability":0.4,"raw_probability":null,"base_rate":0.3699,"made_on":"2026-03-06","deadline":"2026-06-01","event_ids":["8202899167"],"rationale":"","engine":"person","status":"pending","settled_by":null,"settled_on":null}');

INSERT INTO public.readings VALUES (1, '2026-03-06', '2026-12-31 11:37:40.026327+00', 1, 'ok', 'https://acme.example/feed', '', NULL);

INSERT INTO public.review_edits VALUES (1, 'widgets', '2026-03-06', 'note', '', 'Worth a call.', 'Ana', NULL, '5d4739d2');

INSERT INTO public.rivalog_format VALUES ('0002');

INSERT INTO public.rulings VALUES (1, '2026-03-06', '2026-12-31 11:37:40.375998+00', 'acme', 'audit log', '{"state":"available","day":"2026-03-06","reason":"Seen in a demo","author":""}');

INSERT INTO public.runs VALUES (1, '2026-03-06', '2026-12-31 11:37:39.670635+00', '223a62f1', 'widgets', '{"id":"223a62f1","topic":"widgets","as_of":"2026-03-06","engine":"embedded","model":null,"started_at":"2026-12-31T11:37:39.665709Z","status":"partial","briefing_id":"c11b1ac7","stages":[{"stage":"Discovery","seconds":0.006,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0},{"stage":"Research","seconds":0.006,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0},{"stage":"Memory","seconds":0.21,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0},{"stage":"Analyst","seconds":0.01,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0},{"stage":"Strategy Evolution","seconds":0.01,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0},{"stage":"Prediction","seconds":0.013,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0},{"stage":"Writer","seconds":0.014,"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"accepted":0,"rejected":0}],"steps":[],"seconds":0.269,"tokens":0}');

INSERT INTO public.schedules VALUES ('widgets', 'Mondays 08:00, Europe/Berlin', false, true, 1799046000, 0, NULL, '');

INSERT INTO public.seen_items VALUES (1, 'first-post');

INSERT INTO public.snapshot_subjects VALUES ('3463a3b040e33347b62154170a7768db', 'acme', NULL);

INSERT INTO public.snapshots VALUES ('3463a3b040e33347b62154170a7768db', 'Acme adds a dark theme

Widgets are now easier on the eyes.', 'Acme adds a dark theme', 'https://news.example/35', NULL, NULL, '2026-03-02', NULL);

INSERT INTO public.sources VALUES (1, 1, 'feed', 'https://acme.example/feed', true, '', NULL, false, '{"etag": "1"}', '["feature_launch"]', NULL);

INSERT INTO public.strategies VALUES (1, '2026-03-06', '2026-12-31 11:37:39.907915+00', 'acme', '{"competitor":"Acme","name":null,"summary":"too early to say","direction":null,"confidence":0.0,"timeline":[{"period":"2026-Q1","strategy":"too early to say","themes":[],"event_ids":["8202899167","b430babc4d"],"confidence":0.0}],"themes":[],"event_ids":["8202899167","b430babc4d"],"since":null,"assessed_on":"2026-03-06","engine":"embedded"}');
INSERT INTO public.strategies VALUES (2, '2026-03-06', '2026-12-31 11:37:39.90941+00', 'globex', '{"competitor":"Globex","name":null,"summary":"too early to say","direction":null,"confidence":0.0,"timeline":[],"themes":[],"event_ids":[],"since":null,"assessed_on":"2026-03-06","engine":"embedded"}');

INSERT INTO public.tallies VALUES (1, '2026-03-02', 'acquisition', 1);
INSERT INTO public.tallies VALUES (1, '2026-03-02', 'feature_launch', 1);
INSERT INTO public.tallies VALUES (1, '2026-03-03', 'acquisition', 1);
INSERT INTO public.tallies VALUES (1, '2026-03-04', 'acquisition', -1);
INSERT INTO public.tallies VALUES (1, '9999-12-31', 'acquisition', -1);
INSERT INTO public.tallies VALUES (1, '9999-12-31', 'feature_launch', -1);
INSERT INTO public.tallies VALUES (2, '2026-03-02', 'market_signal', 1);
INSERT INTO public.tallies VALUES (2, '2026-03-05', 'market_signal', -1);
INSERT INTO public.tallies VALUES (2, '9999-12-31', 'market_signal', 0);

INSERT INTO public.topics VALUES ('widgets', 'widgets', '');

INSERT INTO public.vectors VALUES (1, 1, '[-0.070251465,0.029586792,0.03048706,0.038604736,0.06555176,0.027999878,0.0692749,-0.0060653687,0.059265137,-0.0069618225,-0.03652954,-0.0007581711,0.013496399,-0.06591797,0.0435791,0.023422241,0.045074463,-0.019012451,0.0027446747,-0.123291016,-0.02659607,-0.015991211,-0.035858154,-0.06915283,-0.056274414,-0.023605347,-0.0052108765,-0.022979736,0.020950317,-0.09851074,0.06109619,0.08428955,0.04348755,0.024459839,-0.06842041,-0.066711426,0.0048828125,-0.026367188,0.0014410019,0.02508545,0.03652954,0.043762207,-0.025619507,0.027770996,-0.078186035,-0.025161743,-0.022857666,-0.05718994,0.023544312,0.014266968,0.05331421,-0.037719727,-0.030838013,-0.0289917,-0.018859863,0.09887695,0.040130615,-0.009353638,0.06439209,-0.08178711,0.044006348,0.009544373,-0.054626465,0.0053367615,0.093566895,-0.016967773,0.015350342,0.05496216,-0.037078857,0.010299683,0.0748291,-0.031280518,0.0803833,-0.012535095,0.003168106,0.03729248,-0.032073975,-0.08544922,-0.085876465,-0.036346436,0.09631348,-0.030212402,-9.596348e-06,-0.025375366,0.10479736,0.010513306,-0.02444458,-0.0501709,-0.039916992,0.05731201,-0.025558472,0.0062179565,-0.01133728,0.019363403,-0.018035889,-0.005794525,0.04660034,-0.10736084,-0.06970215,0.11242676,-0.00022614002,-0.023345947,0.08642578,0.02293396,0.06088257,-0.0287323,0.046783447,0.0146865845,0.00029039383,0.0803833,0.005241394,-0.031677246,-0.030029297,-0.084228516,0.026351929,0.024520874,-0.014976501,-0.0040016174,-0.06335449,0.019317627,0.07305908,-0.005317688,-0.11425781,0.078063965,0.041412354,-0.054901123,-0.061645508,-0,0.00036287308,0.0022602081,-0.021392822,-0.00032401085,0.15490723,0.009681702,-0.03302002,-0.021820068,-0.043762207,0.023727417,-0.004951477,0.05734253,-0.05029297,0.0947876,0.0023460388,-0.052093506,-0.02015686,0.025650024,-0.024307251,-0.017562866,-0.05328369,0.054840088,0.022827148,-0.014816284,-0.068481445,0.060272217,0.10253906,0.03488159,-0.018310547,0.0056381226,-0.048187256,0.022491455,0.08331299,0.04309082,-0.02468872,0.049621582,-0.042175293,-0.08013916,0.017990112,0.04168701,-0.026611328,0.006755829,-0.061645508,0.0056915283,0.01448822,0.036315918,0.04562378,-0.08099365,-0.03164673,0.10430908,-0.029663086,0.004211426,0.018981934,-0.045562744,-0.010848999,0.017929077,-0.032104492,0.023773193,0.11456299,-0.1303711,0.032714844,-0.034240723,-0.00023984909,-0.07562256,-0.02279663,0.12261963,-0.0075416565,-0.0072669983,0.007701874,-0.05697632,-0.055908203,0.022277832,0.0060310364,0.04953003,-0.0025691986,-0.009986877,0.06707764,-0.016174316,-0.008903503,0.015991211,-0.041046143,0.033813477,0.027389526,-0.058044434,-0.03967285,-0.07989502,0.052368164,0.10913086,-0.020248413,-0.04232788,0.057861328,0.010879517,0.041900635,0.028625488,-0.040008545,0,-0.0036640167,-0.044769287,-0.093811035,0.02230835,0.018920898,0.046142578,0.02218628,0.0871582,0.0062026978,-0.009819031,0.10656738,0.09460449,-0.044006348,-0.046722412,0.06616211,-0.018173218,0.08459473,0.07702637,-0.012168884,0.04699707,-0.035217285,-0.04046631,-0.020385742,-0.0579834,0.0033798218,0.055541992,-0.04107666,-0.022750854,-0.078552246,0.0035495758,0.014907837,0.032104492,-0.028778076,0.0102005005,-0.048065186,0.022583008,-0.023239136,-0.025924683,-0.1307373,0.03765869,0.06137085,0.012184143,0.09082031,0.050720215,-0.04147339,0.03036499,-0.009056091,-0.0138168335,0.01576233,-0.055145264,0.023223877,-0.07861328,-0.0077323914,-0.054260254,0.004497528,-0.0011615753,0.027114868,-0.009849548,0.020858765,0.07513428,0.036743164,0.016479492,-0.040252686,-0.11968994,0.01852417,-0.019088745,-0.018615723,-0.021209717,-0.027160645,0.06414795,0.095825195,0.060821533,-0.16662598,-0.008399963,0.012680054,-0.006008148,0.06695557,0.06286621,-0.13659668,-0.052947998,-0.12512207,-0.05392456,-0.06451416,0.047302246,-0.013633728,0.036987305,-0.076416016,0.021133423,0.01751709,0.06188965,-0.057434082,0.03302002,0.047973633,0.07446289,0.026275635,-0,-0.08862305,-0.009757996,0.048553467,0.0019397736,-0.0013999939,0.044647217,0.016433716,-0.057403564,0.0021686554,-0.0206604,0.026687622,0.01953125,0.024139404,0.08728027,-0.003408432,0.08496094,-0.10284424,-0.0003247261,-0.008857727,-0.02583313,-0.066711426,0.068603516,0.0692749,-0.04067993,0.033203125,0.101379395,-0.002773285,0.0007095337,0.009941101,0.040039062,-0.024353027,0.06112671,0.005428314,-0.10772705,-0.026397705,0.03253174,0.05593872,0.04171753,-0.020874023,-0.012359619,0.020462036,0.044677734,-0.020950317,0.00233078,-0.060913086,-0.017440796,0.092163086,-0.09472656,-0.07336426,-0.05404663,0.048095703,-0.009223938,-0.028167725,0.034576416,0.024276733,-0.05407715,-0.013168335,0.05368042,-0.009513855,-0.038970947,0.0033168793,-0.07122803,-0.038635254,0.009635925]');
INSERT INTO public.vectors VALUES (2, 2, '[-0.15661621,0.008285522,-0.030334473,0.008262634,0.022827148,0.013092041,0.1194458,0.11407471,-0.012229919,0.050079346,0.04550171,-0.07324219,0.0032978058,-0.0025520325,-0.022842407,0.042785645,0.029205322,-0.058258057,-0.009971619,-0.101623535,-0.07086182,0.007019043,-0.03527832,-0.06298828,-0.057647705,-0.091430664,-0.08581543,-0.052612305,0.025466919,-0.09515381,0.037322998,0.057922363,0.012924194,0.08929443,0.057800293,0.011367798,0.017181396,-0.11541748,0.004840851,-0.039367676,0.05508423,0.062042236,-0.017440796,0.035369873,-0.06707764,-0.051483154,-0.003742218,-0.0028533936,0.0016212463,0.0914917,-0.0034809113,0.026290894,0.014022827,0.06304932,-0.082092285,0.074279785,-0.008560181,0.00031161308,-0.012649536,-0.025894165,0.048309326,-0.053710938,-0.07269287,0.024978638,-0.04763794,-0.03262329,0.024169922,0.021942139,-0.022979736,-0.09307861,0.12487793,-0.08911133,-0.016189575,0.04333496,0.11114502,0.06390381,0.02734375,-0.03692627,0.023422241,-0.03466797,-0.006603241,0.016860962,0.034088135,-0.095458984,0.059326172,-0.012840271,0.038726807,0.028778076,0.06414795,0.07867432,0.030899048,-0.051696777,-0.043884277,0.015197754,0.0075531006,-0.01586914,0.07006836,0.00076436996,-0.059661865,0.07836914,0.020263672,0.07281494,-0.05923462,0.0014533997,-0.04849243,-0.061523438,-0.009300232,-0.012687683,0.03189087,0.083496094,-0.054138184,-0.028778076,0.046020508,-0.029067993,0.010223389,0.09118652,-0.08691406,0.0127334595,0.077941895,-0.12902832,0.01449585,0.013374329,-0.07849121,0.054779053,-0.06185913,-0.037902832,-0.056152344,-0,-0.061157227,0.013206482,-0.025161743,0.014221191,-0.0473938,0.0067977905,0.015403748,0.07946777,-0.0059280396,-0.08105469,-0.04623413,0.034942627,-0.009651184,0.025024414,-0.009635925,-0.06390381,-0.02041626,0.031982422,0.04260254,0.02760315,-0.042053223,0.026657104,-0.001294136,0.121398926,0.068481445,-0.0051116943,0.024093628,0.03579712,0.0015630722,0.030731201,0.030441284,0.0050239563,0.0064735413,0.043182373,-0.035308838,0.051849365,-0.006061554,-0.041229248,-0.019500732,-0.0029029846,0.046539307,0.02935791,-0.045074463,-0.052642822,-0.052001953,-0.064453125,-0.032684326,-0.008331299,0.033813477,0.020462036,-0.07006836,0.067993164,-0.043029785,-0.015449524,-0.019927979,0.056243896,-0.09240723,0.009025574,0.12561035,-0.08886719,0.013168335,0.01260376,0.056671143,0.07757568,-0.09753418,0.06124878,-0.026046753,-0.06188965,0.03643799,0.04611206,-0.07147217,0.018753052,0.024002075,0.043273926,0.01084137,-0.008071899,0.01423645,0.062347412,-0.034942627,0.032440186,-0.019851685,-0.03277588,0.068237305,0.043518066,-0.044281006,-0.05203247,0.05984497,0.0015459061,0.009941101,-0.0015211105,0.052612305,0.04675293,-0.04901123,0.039245605,0.032104492,-0,0.027770996,-0.0619812,-0.0055274963,-0.045013428,-0.03475952,0.04562378,-0.005344391,0.10699463,0.003168106,-0.031463623,0.009025574,0.064331055,0.010665894,-0.05996704,0.05545044,-0.00674057,0.07647705,-0.039276123,0.042144775,0.050933838,0.01725769,-0.012542725,0.066101074,0.02507019,-0.04788208,0.017578125,-0.11956787,-0.05206299,-0.080200195,0.031463623,0.022384644,0.03741455,-0.034362793,0.032318115,-0.11303711,-0.04284668,0.04788208,-0.0037994385,-0.12408447,0.036102295,0.10736084,0.039398193,-0.022155762,0.08050537,-0.027404785,-0.07043457,0.009521484,-0.07757568,0.054107666,-0.070251465,0.0058021545,-0.01940918,0.06439209,-0.12658691,0.03100586,0.1060791,0.037475586,-0.061035156,-0.019470215,-0.026733398,0.08178711,0.029815674,-0.005241394,-0.020019531,0.03286743,-0.025405884,-0.0317688,0.005847931,0.00111866,0.020019531,0.048217773,0.058135986,-0.07476807,-0.04309082,-0.00042033195,0.029220581,0.0211792,-0.016204834,-0.09527588,-0.06750488,-0.1307373,0.0090408325,0.009346008,0.075805664,0.0052452087,0.016708374,0.0006418228,-0.045166016,0.013900757,0.052734375,-0.08831787,0.0073890686,0.039001465,0.044067383,-0.025985718,-0,-0.044891357,0.0158844,0.054595947,0.058929443,-0.0002169609,-0.025390625,-0.03857422,0.05545044,0.015777588,0.012168884,-0.05456543,0.0055389404,-0.011665344,0.05404663,0.006641388,0.009277344,-0.0592041,0.022232056,-0.04711914,0.005241394,-0.047454834,0.046051025,0.1083374,0.017684937,0.0056762695,0.06695557,0.015487671,0.010566711,-0.032592773,0.055114746,-0.11340332,0.019424438,0.027633667,-0.014137268,0.038330078,0.008872986,0.09564209,-0.024765015,-0.04171753,-0.056365967,-0.013320923,0.008674622,0.038208008,0.05670166,-0.0055770874,-0.023742676,-0.03793335,-0.08392334,0.02961731,-0.0440979,0.004508972,0.049468994,-0.05267334,0.03466797,0.014175415,-0.0009531975,-0.03564453,-0.06451416,-0.013389587,-0.022628784,-0.012687683,-0.09515381,0.00010544062,0.0209198]');
INSERT INTO public.vectors VALUES (3, 3, '[-0.11834717,-0.044158936,0.0059928894,0.033721924,0.00073957443,0.033447266,0.07421875,0.06011963,-0.020492554,0.019882202,-0.04437256,0.019454956,-0.009346008,0.028076172,0.019958496,0.030380249,0.05038452,-0.047302246,0.013412476,-0.0038337708,-0.105163574,0.0082092285,-0.04248047,-0.05291748,-0.066711426,-0.012207031,-0.039611816,-0.022491455,0.029769897,-0.1217041,-0.011764526,0.08721924,0.036987305,0.02835083,-0.038879395,0.048950195,0.01398468,-0.05178833,-0.0670166,0.016220093,0.05328369,-0.0592041,-0.009490967,0.031707764,0.026031494,0.01071167,-0.0010900497,0.04019165,0.056488037,0.0524292,0.027801514,-0.08215332,0.06323242,-0.04650879,0.00806427,0.059051514,0.03237915,-0.048858643,-0.00036215782,-0.013259888,-0.023071289,0.007507324,-0.10064697,0.045806885,0.026306152,-0.0046539307,0.064086914,0.010360718,-0.015068054,-0.04043579,0.0031738281,-0.042541504,-0.0077285767,0.016784668,0.07305908,0.037506104,-0.028549194,-0.066345215,0.060821533,-0.0071868896,-0.0064964294,-0.007545471,-0.010688782,0.03878784,-0.07128906,-0.016647339,0.017807007,0.005420685,-0.011558533,0.0647583,-0.07891846,-0.020553589,0.026046753,0.0056419373,0.01574707,0.05895996,0.011146545,-0.06933594,-0.09436035,0.079956055,0.006198883,0.082458496,0.049224854,0.019638062,-0.013885498,-0.090026855,-0.026779175,-0.088012695,-0.032836914,0.040802002,-0.018554688,-0.023925781,-0.056671143,-0.021072388,0.031280518,0.003446579,-0.059326172,-0.0018148422,0.031799316,0.007472992,0.043151855,-0.022628784,-0.09667969,-0.020202637,-0.02670288,-0.013641357,-0.03543091,-0,0.007797241,-0.011421204,0.03375244,0.10858154,0.013015747,-0.008346558,-0.061920166,-0.035003662,0.014770508,0.012245178,0.054718018,0.09838867,0.005832672,0.025497437,0.048217773,-0.08068848,-0.06317139,0.024780273,-0.038909912,0.0143585205,-0.013153076,0.007247925,-0.0368042,0.0047950745,0.0011711121,0.027908325,-0.0053977966,0.036834717,0.06222534,-0.010482788,-0.034210205,0.003894806,-0.12939453,-0.026168823,-0.06762695,0.02986145,0.011314392,-0.070739746,-0.0059051514,-0.0635376,-0.042144775,0.062194824,-0.03338623,-0.089660645,-0.00046372414,-0.00062036514,-0.023544312,-0.013793945,-0.00818634,0.011024475,-0.05517578,0.054870605,0.045654297,-0.013549805,-0.04522705,-0.0068893433,-0.07678223,0.0552063,0.029647827,-0.08148193,0.070617676,-0.010055542,-0.04660034,0.11627197,-0.08416748,0.07928467,-0.021011353,-0.047821045,0.029907227,0.04434204,-0.06414795,-0.040374756,0.0037212372,0.071777344,0.05606079,0.023101807,0.04788208,0.054473877,-0.098083496,0.020263672,0.036315918,0.051574707,0.04989624,0.02178955,0.047668457,-0.12030029,-0.004585266,0.004737854,-0.088134766,0.030975342,0.037872314,0.03729248,0.03741455,0.09490967,-0.06335449,0,-0.01737976,-0.038085938,0.016830444,-0.0043678284,0.042114258,-0.01586914,0.09375,0.105285645,0.012886047,-0.02078247,0.027389526,0.03982544,-0.009185791,-0.032348633,-0.0011053085,-0.006652832,0.040100098,0.034973145,0.024749756,0.08325195,0.08074951,0.033691406,-0.042755127,-0.015930176,-0.051757812,0.03668213,-0.049468994,0.004272461,-0.14086914,-0.0029525757,-0.0128479,0.005191803,0.038116455,0.06719971,-0.12487793,-0.028121948,-0.0692749,0.035583496,-0.07159424,0.097595215,0.12939453,-0.018692017,0.003774643,0.0541687,-0.0023880005,-0.026153564,-0.035858154,-0.07623291,-0.040283203,-0.02229309,-0.03414917,0.039520264,0.012199402,-0.13171387,0.030273438,-0.017059326,0.09197998,-0.09509277,0.037353516,0.055267334,0.011566162,0.019805908,-0.035339355,0.002161026,0.015167236,-0.0076179504,-0.046813965,0.025466919,-0.0725708,0.01789856,0.02758789,0.1027832,-0.03540039,-0.07043457,-0.018096924,0.016448975,-0.021331787,-0.06311035,-0.06756592,-0.088134766,-0.1508789,-0.070495605,-0.057891846,0.075683594,0.0043296814,0.17919922,-0.036590576,0.0051002502,0.029846191,0.08123779,-0.06970215,-0.009361267,0.052581787,0.06628418,0.0058670044,-0,-0.05050659,0.053710938,0.039855957,0.06829834,-0.01802063,0.033203125,-0.034454346,-0.0061950684,0.015350342,0.016906738,-0.03173828,0.07952881,0.09057617,0.08380127,0.031951904,0.093933105,-0.02708435,0.02758789,-0.060272217,-0.009460449,0.011764526,0.025299072,0.097595215,0.07312012,0.043792725,-0.009468079,-0.0033340454,0.048950195,-0.040252686,-0.0004312992,-0.0041999817,0.05633545,-0.007598877,-0.01763916,-0.0107803345,0.022354126,0.03186035,-0.0048446655,-0.02330017,-0.011474609,-0.022659302,0.009536743,-0.07244873,0.06060791,-0.06149292,-0.030029297,0.017578125,-0.05496216,-0.04373169,-0.13195801,0.039489746,0.049346924,0.01638794,0.010383606,0.09967041,0.06109619,-0.033996582,0.03463745,0.0019311905,0.048553467,-0.0061531067,-0.07574463,-0.05316162,0.083618164]');
INSERT INTO public.vectors VALUES (4, 4, '[0.03845215,-0.022491455,0.081970215,-0.02444458,0.035888672,-0.008758545,-0.0009279251,-0.030410767,0.00033020973,0.0040664673,0.012252808,0.0069732666,-0.05645752,-0.015586853,-0.010482788,-0.03881836,-0.036499023,0.033233643,-0.04840088,0.0033607483,0.021972656,-0.053253174,0.047180176,0.064331055,0.005104065,0.13146973,0.051239014,-0.010543823,-0.01210022,0.023254395,-0.04244995,0.05441284,-0.12072754,-0.015014648,-0.09350586,0.043304443,0.03387451,-0.080322266,0.07910156,-0.04083252,0.03012085,-0.03866577,0.0008029938,-0.0050315857,-0.054992676,0.027786255,-0.02508545,-0.035186768,0.060333252,0.033233643,-0.05734253,-0.09753418,-0.051239014,0.04916382,-0.014976501,0.015777588,-0.016311646,-0.015640259,0.056152344,-0.074279785,0.014625549,-0.03555298,0.044403076,0.05819702,0.014762878,-0.009994507,-0.08148193,-0.091430664,-0.060394287,-0.026351929,-0.016662598,-0.022613525,-0.07714844,-0.03692627,-0.031677246,0.018447876,0.028213501,0.0070343018,-0.0019817352,0.017700195,0.07910156,-0.03741455,-0.05142212,0.1361084,0.04260254,-0.025039673,0.010925293,0.07727051,0.020370483,0.043304443,0.026138306,-0.05206299,0.018478394,0.026428223,0.02067566,-0.06738281,-0.07409668,0.012237549,0.009986877,0.013938904,0.031341553,0.024749756,0.053619385,0.03918457,-0.043029785,-0.033233643,0.034576416,0.0016794205,-0.035186768,0.021194458,-0.118896484,-0.042907715,0.048553467,0.030426025,-0.12512207,0.026565552,-0.13537598,0.082214355,-0.045684814,-0.0970459,0.047424316,-0.06750488,0.024414062,0.09741211,-0.02130127,-0.03265381,-0.03768921,-0,0.04574585,-0.004585266,0.014450073,0.02407837,0.0015201569,0.01625061,0.004135132,0.075683594,-0.070129395,0.020996094,-0.097839355,0.04019165,-0.0076065063,-0.030654907,0.034362793,0.030792236,0.08972168,-0.0044021606,-0.028900146,0.044433594,0.03930664,0.02557373,-0.005455017,-0.020355225,0.022460938,0.027389526,-0.062805176,-0.008728027,0.017318726,0.0017108917,0.020324707,-0.074279785,-0.002286911,0.033325195,0.020019531,0.05203247,-0.03503418,-0.04849243,-0.047790527,-0.014152527,0.02670288,-0.01965332,-0.09838867,0.048034668,-0.008529663,0.014953613,-0.009475708,-0.044555664,0.059143066,0.09643555,-0.000562191,0.017730713,-0.08666992,0.03338623,0.094055176,0.014785767,0.0385437,0.062164307,-0.026153564,0.047424316,0.021499634,-0.04800415,0.034210205,0.0024166107,0.11694336,0.093811035,-0.047058105,0.0044784546,-0.16906738,-0.019546509,-0.042755127,0.0051231384,0.017120361,0.051483154,0.048797607,-0.0871582,-0.010322571,-0.07128906,-0.002981186,-0.06378174,0.009887695,0.056762695,0.037628174,-0.01448822,0.023254395,0.013252258,-0.015182495,0.048675537,0.023025513,-0.020812988,0.02078247,-0.119628906,-0.021499634,0.041931152,-0.066711426,0,-0.08630371,-0.078308105,-0.05218506,0.029449463,0.00065231323,0.028152466,0.02406311,0.040374756,0.002872467,0.11071777,-0.02746582,-0.019012451,0.060516357,0.024993896,0.039398193,-0.033050537,0.12988281,-0.00093221664,-0.01737976,0.033111572,0.114868164,0.08428955,0.04510498,0.009552002,-0.110961914,0.05142212,0.1427002,0.0970459,-0.050476074,0.024307251,-0.054229736,0.07086182,-0.033569336,-0.11254883,-0.033233643,0.07733154,-0.051605225,0.022964478,-0.012931824,0.0262146,-0.0592041,-0.06951904,0.041137695,-0.015029907,0.055114746,-0.078552246,-0.0011262894,0.09588623,-0.029647827,0.082092285,-0.034057617,0.004081726,-0.017364502,-0.011871338,0.05734253,0.05496216,-0.09240723,-0.008796692,0.059753418,-0.14904785,0.02670288,-0.0028457642,0.05657959,0.025726318,-0.023880005,-0.016296387,-0.010925293,0.028274536,0.05368042,0.0519104,0.0008687973,0.048034668,-0.033416748,0.016830444,0.03656006,0.0031986237,-4.386902e-05,-0.0010766983,0.033935547,-0.02822876,-0.018081665,0.028839111,0.09399414,-0.004272461,0.015129089,-0.01285553,-0.0011110306,0.033813477,-0.103149414,-0.08331299,0.0023937225,-0.02999878,0.041656494,0.029510498,-0.05255127,-0,-0.034088135,0.04446411,0.025497437,0.06738281,0.012031555,0.023208618,0.10571289,0.013465881,-0.02268982,-0.061340332,-0.01940918,0.005115509,0.049957275,0.013580322,0.015136719,-0.0022830963,-0.010314941,0.015960693,0.0209198,0.011894226,0.032318115,-0.028015137,0.13269043,0.011421204,0.01725769,-0.010726929,0.061584473,0.0053482056,-0.059265137,-0.046417236,-0.06530762,-0.043518066,-0.001335144,-0.04083252,-0.09863281,-0.032562256,-0.028289795,0.0670166,0.05596924,-0.044403076,-0.019699097,0.080444336,-0.02633667,0.032043457,-0.02470398,0.080322266,0.07928467,-0.049804688,0.0016489029,-0.053710938,-0.016998291,0.012023926,-0.045288086,-0.08239746,0.024124146,0.047821045,-0.009025574,0.04446411,-0.038238525,0.010879517,-0.06524658,-0.05126953,-0.043395996,-0.032104492]');
INSERT INTO public.vectors VALUES (5, 5, '[-0.12646484,-0.05267334,0.0132751465,0.022964478,-0.0004312992,0.023651123,0.079833984,0.057647705,-0.029251099,0.022613525,-0.036987305,0.015823364,-0.016113281,0.034240723,0.017364502,0.016113281,0.050354004,-0.041381836,0.018539429,0.00077342987,-0.101501465,0.00894165,-0.04849243,-0.046813965,-0.06137085,-0.013793945,-0.043395996,-0.025421143,0.021636963,-0.12145996,-0.030578613,0.08453369,0.03527832,0.016433716,-0.03543091,0.046081543,0.0131073,-0.05722046,-0.074279785,0.0131073,0.038726807,-0.0619812,-0.014022827,0.01940918,0.03338623,0.015655518,-0.0033226013,0.03475952,0.066223145,0.05609131,0.02520752,-0.08544922,0.06585693,-0.042510986,0.010276794,0.05947876,0.036376953,-0.04550171,0.0011301041,-0.0075950623,-0.019744873,0.009941101,-0.09692383,0.04626465,0.026138306,-0.004333496,0.06750488,0.009796143,-0.0054092407,-0.041107178,-0.0076026917,-0.049713135,-0.011741638,0.027801514,0.0748291,0.042816162,-0.028167725,-0.05883789,0.061035156,-0.009277344,-0.013946533,-0.017242432,-0.007987976,0.028045654,-0.07110596,-0.014419556,0.013328552,0.012214661,-0.015716553,0.06652832,-0.08148193,-0.027709961,0.03656006,0.002916336,0.016311646,0.053009033,-0.00434494,-0.07116699,-0.086242676,0.06524658,-0.0030651093,0.08129883,0.054107666,0.039154053,-0.010955811,-0.093933105,-0.025512695,-0.08721924,-0.036315918,0.0423584,-0.019424438,-0.03100586,-0.042541504,-0.030639648,0.03567505,0.006702423,-0.06945801,0.0036258698,0.043182373,0.014526367,0.03491211,-0.020141602,-0.09460449,-0.022399902,-0.025817871,-0.013061523,-0.034820557,-0,0.025009155,-0.009735107,0.028640747,0.10369873,0.0021705627,-0.009117126,-0.07141113,-0.037109375,0.017929077,0.015396118,0.054016113,0.08959961,-0.0064315796,0.019363403,0.05810547,-0.083984375,-0.06616211,0.027328491,-0.04827881,0.024520874,-0.012084961,0.00077724457,-0.030975342,0.0047950745,0.005180359,0.03427124,-0.008666992,0.03515625,0.061340332,-0.008644104,-0.031982422,0.00063991547,-0.13110352,-0.027023315,-0.066589355,0.022476196,0.017150879,-0.07739258,-0.011474609,-0.059783936,-0.04309082,0.061584473,-0.025634766,-0.082214355,0.00036382675,-0.004814148,-0.018432617,-0.019332886,-0.006134033,0.000647068,-0.060302734,0.053131104,0.039154053,-0.023223877,-0.052825928,-0.00074481964,-0.06488037,0.045898438,0.03201294,-0.07904053,0.05822754,-0.00019681454,-0.04019165,0.1138916,-0.082458496,0.07873535,-0.013122559,-0.05215454,0.022399902,0.03793335,-0.072631836,-0.044525146,-0.0016899109,0.06439209,0.05908203,0.027145386,0.050598145,0.054504395,-0.11010742,0.019180298,0.042236328,0.047454834,0.05102539,0.030441284,0.051879883,-0.11505127,-0.0024585724,-0.0015068054,-0.08001709,0.028244019,0.03756714,0.039245605,0.028244019,0.09698486,-0.06463623,0,-0.006668091,-0.03567505,0.01852417,-0.0041046143,0.038482666,-0.006904602,0.093322754,0.10668945,0.025848389,-0.019256592,0.019897461,0.03262329,-0.0038967133,-0.036102295,-0.0061149597,-0.0019378662,0.029647827,0.037078857,0.018493652,0.08117676,0.070617676,0.04534912,-0.040771484,-0.016967773,-0.05529785,0.034698486,-0.055603027,0.004802704,-0.14660645,-0.0151901245,-0.005680084,0.0076293945,0.037597656,0.07043457,-0.13098145,-0.018707275,-0.06604004,0.037719727,-0.076660156,0.093688965,0.14001465,-0.032409668,0.014503479,0.05871582,0.0016059875,-0.031188965,-0.04043579,-0.07171631,-0.037597656,-0.018310547,-0.03048706,0.04244995,0.012306213,-0.1328125,0.03665161,-0.029769897,0.09698486,-0.0925293,0.040100098,0.05609131,0.016937256,0.020629883,-0.027786255,0.0075149536,0.016174316,-0.0063705444,-0.044128418,0.015213013,-0.066833496,0.016906738,0.034118652,0.09887695,-0.025131226,-0.07086182,-0.026046753,0.0041770935,-0.03265381,-0.056671143,-0.057037354,-0.08856201,-0.14428711,-0.074157715,-0.04977417,0.081604004,0.015289307,0.17004395,-0.035888672,-0.0052833557,0.033996582,0.07489014,-0.069885254,-0.0012578964,0.056152344,0.059417725,0.0028800964,-0,-0.037231445,0.062927246,0.03829956,0.07019043,-0.02230835,0.032714844,-0.037963867,-0.0008068085,0.016845703,0.01197052,-0.03768921,0.08502197,0.09277344,0.08074951,0.025253296,0.10253906,-0.019515991,0.039398193,-0.05899048,0.0028305054,0.014640808,0.023925781,0.10430908,0.072387695,0.03427124,-0.013580322,0.005836487,0.050201416,-0.035858154,0.0040397644,0.0006327629,0.048187256,0.0005197525,-0.018341064,-0.008148193,0.031799316,0.030136108,0.0020103455,-0.019439697,-0.013618469,-0.02758789,-0.003490448,-0.072021484,0.06713867,-0.05883789,-0.021484375,0.022338867,-0.06640625,-0.041870117,-0.12890625,0.04940796,0.040161133,0.020202637,0.012008667,0.094055176,0.07122803,-0.032287598,0.025680542,0.0053253174,0.05596924,-0.011421204,-0.075927734,-0.048980713,0.08239746]');
INSERT INTO public.vectors VALUES (6, 6, '[-0.12646484,-0.05267334,0.0132751465,0.022964478,-0.0004312992,0.023651123,0.079833984,0.057647705,-0.029251099,0.022613525,-0.036987305,0.015823364,-0.016113281,0.034240723,0.017364502,0.016113281,0.050354004,-0.041381836,0.018539429,0.00077342987,-0.101501465,0.00894165,-0.04849243,-0.046813965,-0.06137085,-0.013793945,-0.043395996,-0.025421143,0.021636963,-0.12145996,-0.030578613,0.08453369,0.03527832,0.016433716,-0.03543091,0.046081543,0.0131073,-0.05722046,-0.074279785,0.0131073,0.038726807,-0.0619812,-0.014022827,0.01940918,0.03338623,0.015655518,-0.0033226013,0.03475952,0.066223145,0.05609131,0.02520752,-0.08544922,0.06585693,-0.042510986,0.010276794,0.05947876,0.036376953,-0.04550171,0.0011301041,-0.0075950623,-0.019744873,0.009941101,-0.09692383,0.04626465,0.026138306,-0.004333496,0.06750488,0.009796143,-0.0054092407,-0.041107178,-0.0076026917,-0.049713135,-0.011741638,0.027801514,0.0748291,0.042816162,-0.028167725,-0.05883789,0.061035156,-0.009277344,-0.013946533,-0.017242432,-0.007987976,0.028045654,-0.07110596,-0.014419556,0.013328552,0.012214661,-0.015716553,0.06652832,-0.08148193,-0.027709961,0.03656006,0.002916336,0.016311646,0.053009033,-0.00434494,-0.07116699,-0.086242676,0.06524658,-0.0030651093,0.08129883,0.054107666,0.039154053,-0.010955811,-0.093933105,-0.025512695,-0.08721924,-0.036315918,0.0423584,-0.019424438,-0.03100586,-0.042541504,-0.030639648,0.03567505,0.006702423,-0.06945801,0.0036258698,0.043182373,0.014526367,0.03491211,-0.020141602,-0.09460449,-0.022399902,-0.025817871,-0.013061523,-0.034820557,-0,0.025009155,-0.009735107,0.028640747,0.10369873,0.0021705627,-0.009117126,-0.07141113,-0.037109375,0.017929077,0.015396118,0.054016113,0.08959961,-0.0064315796,0.019363403,0.05810547,-0.083984375,-0.06616211,0.027328491,-0.04827881,0.024520874,-0.012084961,0.00077724457,-0.030975342,0.0047950745,0.005180359,0.03427124,-0.008666992,0.03515625,0.061340332,-0.008644104,-0.031982422,0.00063991547,-0.13110352,-0.027023315,-0.066589355,0.022476196,0.017150879,-0.07739258,-0.011474609,-0.059783936,-0.04309082,0.061584473,-0.025634766,-0.082214355,0.00036382675,-0.004814148,-0.018432617,-0.019332886,-0.006134033,0.000647068,-0.060302734,0.053131104,0.039154053,-0.023223877,-0.052825928,-0.00074481964,-0.06488037,0.045898438,0.03201294,-0.07904053,0.05822754,-0.00019681454,-0.04019165,0.1138916,-0.082458496,0.07873535,-0.013122559,-0.05215454,0.022399902,0.03793335,-0.072631836,-0.044525146,-0.0016899109,0.06439209,0.05908203,0.027145386,0.050598145,0.054504395,-0.11010742,0.019180298,0.042236328,0.047454834,0.05102539,0.030441284,0.051879883,-0.11505127,-0.0024585724,-0.0015068054,-0.08001709,0.028244019,0.03756714,0.039245605,0.028244019,0.09698486,-0.06463623,0,-0.006668091,-0.03567505,0.01852417,-0.0041046143,0.038482666,-0.006904602,0.093322754,0.10668945,0.025848389,-0.019256592,0.019897461,0.03262329,-0.0038967133,-0.036102295,-0.0061149597,-0.0019378662,0.029647827,0.037078857,0.018493652,0.08117676,0.070617676,0.04534912,-0.040771484,-0.016967773,-0.05529785,0.034698486,-0.055603027,0.004802704,-0.14660645,-0.0151901245,-0.005680084,0.0076293945,0.037597656,0.07043457,-0.13098145,-0.018707275,-0.06604004,0.037719727,-0.076660156,0.093688965,0.14001465,-0.032409668,0.014503479,0.05871582,0.0016059875,-0.031188965,-0.04043579,-0.07171631,-0.037597656,-0.018310547,-0.03048706,0.04244995,0.012306213,-0.1328125,0.03665161,-0.029769897,0.09698486,-0.0925293,0.040100098,0.05609131,0.016937256,0.020629883,-0.027786255,0.0075149536,0.016174316,-0.0063705444,-0.044128418,0.015213013,-0.066833496,0.016906738,0.034118652,0.09887695,-0.025131226,-0.07086182,-0.026046753,0.0041770935,-0.03265381,-0.056671143,-0.057037354,-0.08856201,-0.14428711,-0.074157715,-0.04977417,0.081604004,0.015289307,0.17004395,-0.035888672,-0.0052833557,0.033996582,0.07489014,-0.069885254,-0.0012578964,0.056152344,0.059417725,0.0028800964,-0,-0.037231445,0.062927246,0.03829956,0.07019043,-0.02230835,0.032714844,-0.037963867,-0.0008068085,0.016845703,0.01197052,-0.03768921,0.08502197,0.09277344,0.08074951,0.025253296,0.10253906,-0.019515991,0.039398193,-0.05899048,0.0028305054,0.014640808,0.023925781,0.10430908,0.072387695,0.03427124,-0.013580322,0.005836487,0.050201416,-0.035858154,0.0040397644,0.0006327629,0.048187256,0.0005197525,-0.018341064,-0.008148193,0.031799316,0.030136108,0.0020103455,-0.019439697,-0.013618469,-0.02758789,-0.003490448,-0.072021484,0.06713867,-0.05883789,-0.021484375,0.022338867,-0.06640625,-0.041870117,-0.12890625,0.04940796,0.040161133,0.020202637,0.012008667,0.094055176,0.07122803,-0.032287598,0.025680542,0.0053253174,0.05596924,-0.011421204,-0.075927734,-0.048980713,0.08239746]');
INSERT INTO public.vectors VALUES (7, 7, '[-0.1517334,0.0051956177,-0.037628174,0.01701355,0.0236969,0.014122009,0.12072754,0.10870361,0.006164551,0.05267334,0.051361084,-0.07489014,-0.0022010803,-0.001077652,-0.0149383545,0.044403076,0.03100586,-0.05505371,-0.012840271,-0.099487305,-0.07702637,0.0055389404,-0.028671265,-0.07397461,-0.054534912,-0.089782715,-0.088378906,-0.050598145,0.02017212,-0.08868408,0.041137695,0.052459717,0.017501831,0.0947876,0.0602417,0.019470215,0.017089844,-0.11566162,0.0066986084,-0.03717041,0.057403564,0.04812622,-0.010353088,0.040618896,-0.07696533,-0.05303955,-0.023849487,0.0032901764,0.005645752,0.1015625,-0.013473511,0.023635864,0.008880615,0.05355835,-0.08544922,0.07055664,-0.009216309,-0.0056495667,-0.011924744,-0.024505615,0.048034668,-0.049743652,-0.07159424,0.02684021,-0.04901123,-0.03189087,0.019348145,0.02268982,-0.020690918,-0.1026001,0.114746094,-0.09387207,-0.015434265,0.050354004,0.10253906,0.061645508,0.025115967,-0.03955078,0.026611328,-0.037475586,-0.005947113,0.027694702,0.03781128,-0.08685303,0.061828613,-0.01802063,0.037719727,0.024871826,0.06591797,0.079833984,0.025238037,-0.051116943,-0.043914795,0.0072784424,0.0072898865,-0.01890564,0.06958008,-0.009590149,-0.06732178,0.09375,0.013961792,0.068481445,-0.055389404,0.0038490295,-0.04928589,-0.060028076,0.0058174133,-0.023788452,0.023422241,0.09033203,-0.06149292,-0.037719727,0.043548584,-0.029632568,0.018493652,0.09643555,-0.08996582,0.003211975,0.07476807,-0.12072754,0.008277893,0.014572144,-0.06561279,0.054901123,-0.05682373,-0.035339355,-0.05682373,-0,-0.068115234,0.010917664,-0.024414062,0.01600647,-0.048065186,0.011772156,0.015991211,0.08074951,-0.0068626404,-0.08642578,-0.052520752,0.039733887,-0.012161255,0.026290894,-0.0010375977,-0.055633545,-0.024917603,0.034698486,0.03933716,0.0335083,-0.041290283,0.037841797,0.012123108,0.113464355,0.068359375,-0.015342712,0.018539429,0.041809082,0.0066833496,0.033233643,0.03677368,0.00034189224,-0.003829956,0.02772522,-0.036895752,0.05480957,-0.015548706,-0.05178833,-0.012580872,0.006313324,0.041412354,0.030532837,-0.034362793,-0.05783081,-0.06048584,-0.05218506,-0.04345703,-0.010253906,0.03111267,0.0184021,-0.07043457,0.06628418,-0.04989624,-0.023376465,-0.026428223,0.052093506,-0.09442139,0.005207062,0.11517334,-0.08831787,0.017944336,0.014839172,0.05206299,0.07312012,-0.10534668,0.050720215,-0.027542114,-0.05239868,0.045654297,0.045532227,-0.07299805,0.012428284,0.03475952,0.04937744,0.0087890625,0.0031642914,0.02293396,0.054748535,-0.044433594,0.038970947,-0.017059326,-0.03491211,0.07446289,0.047302246,-0.029800415,-0.050628662,0.046051025,-0.004486084,0.005393982,0.0025081635,0.052246094,0.05645752,-0.045410156,0.039245605,0.02532959,-0,0.029647827,-0.06060791,-0.013679504,-0.041229248,-0.02960205,0.04437256,-0.010467529,0.10839844,0.0026016235,-0.03466797,-0.0006184578,0.06762695,0.017318726,-0.06567383,0.060699463,-0.012275696,0.07562256,-0.037109375,0.05038452,0.057495117,0.0059013367,-0.0062332153,0.07611084,0.015159607,-0.044189453,0.017532349,-0.10253906,-0.053375244,-0.08886719,0.026931763,0.020767212,0.053833008,-0.04425049,0.037872314,-0.10736084,-0.052581787,0.046783447,-0.003107071,-0.12878418,0.047851562,0.114868164,0.031677246,-0.016799927,0.078186035,-0.029327393,-0.062561035,0.00983429,-0.07513428,0.05102539,-0.072143555,0.0048294067,-0.016799927,0.06414795,-0.11846924,0.029724121,0.10668945,0.042114258,-0.06768799,-0.015777588,-0.036010742,0.07867432,0.034088135,-0.008796692,-0.019378662,0.039978027,-0.020111084,-0.040527344,0.0040130615,-0.0014429092,0.025985718,0.050964355,0.05029297,-0.07800293,-0.051483154,-0.008903503,0.039764404,0.02027893,-0.020523071,-0.09490967,-0.06829834,-0.12176514,0.006111145,0.005268097,0.072143555,-0.0021343231,0.026184082,-0.0051002502,-0.047332764,0.012550354,0.04852295,-0.08782959,0.0093307495,0.033935547,0.040008545,-0.031173706,-0,-0.04626465,0.011138916,0.05569458,0.061279297,-0.0032348633,-0.018188477,-0.05203247,0.0501709,0.013290405,0.010284424,-0.05178833,0.00970459,-0.0049362183,0.053466797,0.008163452,0.010612488,-0.058746338,0.021453857,-0.046081543,0.01146698,-0.046447754,0.043792725,0.10809326,0.030792236,-0.0029182434,0.051208496,0.0138168335,0.018936157,-0.029663086,0.04324341,-0.109680176,0.01902771,0.037322998,-0.012878418,0.038116455,0.008529663,0.08947754,-0.03677368,-0.041229248,-0.05001831,-0.0065574646,0.022216797,0.04736328,0.056274414,-0.010482788,-0.017333984,-0.02444458,-0.081726074,0.025558472,-0.050109863,-0.003162384,0.044769287,-0.050476074,0.031158447,0.014701843,0.004840851,-0.031036377,-0.06890869,-0.02154541,-0.023269653,-0.0154953,-0.09411621,0.009384155,0.0103302]');
INSERT INTO public.vectors VALUES (8, 8, '[0.025512695,-0.032592773,0.08831787,-0.027069092,0.035003662,-0.013885498,0.0047454834,-0.027328491,-0.005332947,0.00031876564,0.01146698,0.0051727295,-0.047454834,-0.0078125,-0.011802673,-0.039916992,-0.03765869,0.032592773,-0.050689697,0.0099487305,0.024856567,-0.05706787,0.04095459,0.057250977,-0.00074481964,0.13793945,0.04876709,-0.019363403,-0.024429321,0.012542725,-0.05206299,0.06341553,-0.124816895,-0.016464233,-0.08148193,0.03982544,0.018844604,-0.07067871,0.08074951,-0.050354004,0.013595581,-0.047210693,0.005695343,-0.0018339157,-0.05545044,0.018615723,-0.01449585,-0.038726807,0.055511475,0.027862549,-0.055999756,-0.0859375,-0.051513672,0.04232788,-0.0058784485,0.008399963,-0.011116028,-0.01525116,0.062561035,-0.080200195,0.01676941,-0.032440186,0.04156494,0.059906006,0.010269165,-0.013046265,-0.088256836,-0.09118652,-0.06616211,-0.0061683655,-0.012992859,-0.024673462,-0.07788086,-0.031311035,-0.031311035,0.015960693,0.031829834,0.022033691,0.010505676,0.028579712,0.07543945,-0.035736084,-0.059143066,0.13427734,0.047821045,-0.0259552,0.02848816,0.07531738,0.019454956,0.0368042,0.020233154,-0.044555664,0.026275635,0.032928467,0.021331787,-0.07196045,-0.07507324,0.008506775,0.009925842,0.023147583,0.039733887,0.03652954,0.06124878,0.04421997,-0.055633545,-0.037231445,0.030929565,0.002286911,-0.03643799,0.0289917,-0.122558594,-0.041015625,0.043426514,0.02017212,-0.13293457,0.029815674,-0.14013672,0.0793457,-0.03878784,-0.09423828,0.043762207,-0.06097412,0.019180298,0.09729004,-0.021209717,-0.034698486,-0.04385376,-0,0.033081055,-0.007335663,-0.0025196075,0.014266968,0.014656067,0.014678955,0.0015802383,0.082458496,-0.070129395,0.0149383545,-0.09484863,0.042175293,-0.009414673,-0.014915466,0.03555298,0.03515625,0.091674805,-0.007965088,-0.028366089,0.045562744,0.03201294,0.0284729,-0.00819397,-0.012756348,0.025405884,0.04486084,-0.0692749,0.0023765564,0.012741089,0.0014915466,0.023132324,-0.08227539,-0.004688263,0.02960205,0.017944336,0.052703857,-0.047180176,-0.047424316,-0.04928589,-0.0050697327,0.02810669,-0.014625549,-0.10461426,0.042633057,-0.003917694,0.014854431,-0.0057411194,-0.051696777,0.05432129,0.09814453,0.012382507,0.013755798,-0.09112549,0.031982422,0.10046387,0.027572632,0.04046631,0.057006836,-0.023239136,0.03717041,0.014152527,-0.042755127,0.029373169,-0.0036468506,0.10974121,0.09411621,-0.054016113,0.016357422,-0.17260742,-0.016708374,-0.039367676,-0.002439499,0.025268555,0.0496521,0.043701172,-0.078186035,-0.021499634,-0.06378174,-0.0058135986,-0.054473877,0.0056648254,0.04815674,0.04385376,-0.011367798,0.022613525,0.002216339,-0.026489258,0.052337646,0.013381958,-0.0044670105,0.027954102,-0.12866211,-0.02520752,0.04498291,-0.068725586,0,-0.079589844,-0.07006836,-0.039031982,0.031280518,-0.007423401,0.034576416,0.01966858,0.033355713,0.00025773048,0.114990234,-0.033966064,-0.014732361,0.055908203,0.034729004,0.03555298,-0.028152466,0.123168945,-0.006549835,-0.02166748,0.042419434,0.12030029,0.083862305,0.040985107,0.015594482,-0.111816406,0.0569458,0.14550781,0.09057617,-0.05029297,0.018569946,-0.05831909,0.06347656,-0.03164673,-0.10443115,-0.030014038,0.07684326,-0.045837402,0.013130188,-0.022857666,0.021453857,-0.06304932,-0.0703125,0.036499023,-0.0082473755,0.05682373,-0.079711914,0.005290985,0.10455322,-0.032470703,0.07312012,-0.04244995,0.0024490356,-0.014808655,-0.017807007,0.05783081,0.05456543,-0.08093262,-0.008872986,0.06304932,-0.14038086,0.03314209,-0.0056991577,0.05227661,0.025756836,-0.029373169,-0.014793396,-0.018798828,0.0418396,0.044006348,0.06518555,0.0035438538,0.04260254,-0.032592773,0.0059051514,0.03289795,0.00699234,0.0026988983,-0.0030155182,0.042144775,-0.03439331,-0.01802063,0.030532837,0.08465576,-0.007255554,0.011924744,-0.001996994,-0.007411957,0.021102905,-0.1005249,-0.08227539,0.003578186,-0.027191162,0.038757324,0.020263672,-0.05783081,-0,-0.03286743,0.035827637,0.023452759,0.061798096,0.011764526,0.014297485,0.10217285,0.025390625,-0.007736206,-0.05709839,-0.010887146,0.010314941,0.04586792,0.012123108,0.014129639,0.0033893585,-0.009338379,0.011924744,0.019302368,0.013366699,0.030792236,-0.013023376,0.1295166,0.02229309,0.018249512,-0.015899658,0.06549072,0.008720398,-0.06173706,-0.041107178,-0.07763672,-0.044921875,-0.0042877197,-0.040649414,-0.10046387,-0.043945312,-0.020492554,0.06210327,0.06008911,-0.049957275,-0.015808105,0.07647705,-0.033691406,0.030639648,-0.027038574,0.08380127,0.07873535,-0.045776367,0.00031852722,-0.048187256,-0.0256958,0.015411377,-0.05557251,-0.07922363,0.019042969,0.05407715,-0.008216858,0.059631348,-0.03527832,0.016143799,-0.066833496,-0.057434082,-0.047058105,-0.025985718]');
INSERT INTO public.vectors VALUES (9, 9, '[-0.0068969727,-0.048614502,0.07342529,-0.03765869,0.044311523,-0.008049011,-0.0011348724,0.03366089,-0.030731201,0.04525757,-0.027572632,0.035736084,-0.008781433,0.08666992,0.07836914,0.005207062,-0.03277588,0.05230713,-0.096191406,0.019454956,0.046447754,-0.06048584,0.0289917,0.056427002,0.0152282715,0.03253174,0.025787354,0.06616211,0.02571106,0.018951416,0.016967773,0.047546387,-0.032714844,-0.028442383,-0.02708435,0.010871887,0.02319336,-0.058502197,0.004463196,0.039764404,-0.019332886,-0.09387207,-0.026428223,0.019927979,-0.04525757,0.017593384,-0.04119873,0.026245117,-0.05883789,0.058044434,0.015625,-0.10406494,0.0013408661,-0.047698975,-0.040100098,0.05532837,-0.0009584427,-0.0927124,0.0869751,-0.10681152,0.002319336,-0.042388916,-0.029815674,0.030395508,0.040527344,0.0003080368,-0.04940796,-0.0119018555,-0.06286621,-0.018066406,0.050079346,-0.020904541,0.026382446,-0.01360321,0.0063591003,0.036315918,-0.0053100586,-0.019195557,0.021713257,0.0032634735,0.05722046,0.02772522,-0.041900635,0.023391724,-0.051361084,-0.028060913,0.045318604,0.026306152,0.0067825317,0.017807007,0.050720215,-0.016784668,-0.01852417,0.11773682,-0.04748535,0.0043182373,-0.07147217,-0.05154419,-0.081848145,0.078430176,0.053710938,0.04437256,0.039276123,0.01612854,-0.10095215,-0.031799316,-0.0154418945,-0.01020813,-0.02330017,-0.009147644,-0.09814453,0.016601562,-0.012519836,-0.003479004,-0.107299805,0.062469482,0.025039673,-0.010238647,-0.058410645,-0.11590576,0.0791626,-0.01701355,0.0069999695,0.08666992,-0.014312744,0.037384033,-0.10168457,-0,0.013580322,0.025405884,0.016021729,0.07287598,0.012763977,0.026672363,-0.0014591217,0.019378662,-0.088012695,-0.020599365,-0.1126709,0.10119629,0.031982422,-0.05596924,0.022872925,-0.07281494,0.08746338,0.032836914,-0.022384644,0.033416748,0.012214661,-0.039733887,0.019882202,0.05795288,-0.01448822,0.023330688,0.030807495,-0.016601562,0.025390625,0.014167786,0.07147217,-0.01600647,-0.01953125,-0.0037250519,-0.012077332,0.031677246,-0.031021118,-0.09515381,-0.03894043,-0.06335449,-0.027252197,0.051971436,-0.04425049,0.04437256,-0.03768921,0.050842285,-0.038757324,-0.063964844,-0.010978699,0.050689697,-0.020355225,0.07208252,-0.12036133,0.012954712,0.08117676,0.045928955,0.02508545,0.03466797,0.04928589,-0.081604004,0.013999939,-0.02305603,-0.00026512146,0.037139893,0.011741638,0.109436035,0.055755615,-0.015052795,-0.15942383,0.030960083,-0.0039482117,0.020385742,-0.021881104,0.04324341,-0.01322937,-0.028869629,0.053771973,0.0033016205,0.07647705,0.013557434,0.02658081,0.0064849854,0.061279297,-0.022354126,0.06750488,-0.04510498,-0.049194336,0.08831787,0.028076172,-0.015838623,-0.017990112,-0.14416504,0.03515625,0.000233531,-0.08782959,0,-0.07244873,0.0019836426,-0.11260986,0.06726074,0.024673462,-0.01940918,0.042755127,0.027923584,-0.0073280334,0.07879639,-0.030471802,0.03353882,0.036865234,0.050689697,0.014282227,-0.053771973,0.10083008,-0.059661865,-0.012634277,0.017150879,0.07122803,0.0066375732,-0.030975342,0.10021973,-0.082092285,0.058380127,0.07281494,0.112976074,-0.08074951,0.04107666,-0.07080078,0.033569336,-0.0035953522,-0.023727417,-0.009033203,0.014976501,0.015060425,-0.021652222,-0.03475952,0.007698059,-0.011711121,-0.060455322,0.059051514,0.006717682,0.032165527,-0.12097168,0.0014343262,0.020141602,0.06347656,0.03353882,-0.11340332,-0.0007748604,0.017669678,0.06048584,0.04800415,-0.012130737,-0.009902954,-0.024017334,0.023422241,-0.066711426,-0.009391785,-0.00390625,0.009254456,-2.9742718e-05,0.032409668,-0.016281128,0.003484726,-0.00617218,0.025009155,0.06817627,0.036895752,0.042114258,-0.00040340424,-0.04699707,-0.029541016,0.009780884,0.043548584,0.025787354,-0.0056037903,-0.02708435,0.015686035,0.018981934,0.087890625,0.03024292,0.060058594,-0.027954102,0.07165527,0.053985596,-0.07775879,-0.07183838,-0.043029785,0.0031585693,-8.332729e-05,0.0054626465,-0.020553589,-0,-0.060455322,0.010864258,-0.013076782,0.049926758,0.023666382,-0.0619812,0.04724121,-0.0014333725,-0.008277893,-0.029449463,0.059783936,0.019439697,0.066589355,-0.008766174,0.066711426,-0.01940918,-0.0670166,0.039367676,-0.029083252,-0.05496216,0.04876709,0.04727173,0.18078613,0.06750488,0.012870789,0.006816864,0.036743164,0.056549072,0.0013895035,-0.09576416,-0.040985107,0.007843018,-0.016983032,0.042999268,-0.032684326,0.012229919,-0.11462402,0.07836914,-0.009384155,-0.0050735474,-0.055541992,-0.014160156,-0.0289917,0.053619385,0.01524353,0.0670166,-0.04385376,-0.017044067,-0.0046577454,-0.11431885,-0.066345215,0.024459839,-0.009887695,0.015655518,-0.011169434,0.06072998,-0.04574585,0.10644531,-0.044036865,0.012084961,-0.058410645,-0.21276855,-0.0423584,0.005504608]');

INSERT INTO public.votes VALUES (1, '2026-12-31', '2026-12-31 11:37:40.3789+00', 'widgets', '8202899167', 'more');

INSERT INTO public.watches VALUES (1, 'widgets', 1, '[]', '[]', false);
INSERT INTO public.watches VALUES (2, 'widgets', 2, '[]', '[]', false);
INSERT INTO public.watches VALUES (4, 'widgets', 3, '[]', '[]', true);

SELECT pg_catalog.setval('public.alert_rules_id_seq', 1, true);

SELECT pg_catalog.setval('public.briefings_seq_seq', 2, true);

SELECT pg_catalog.setval('public.capabilities_id_seq', 1, true);

SELECT pg_catalog.setval('public.card_notes_seq_seq', 1, true);

SELECT pg_catalog.setval('public.channels_id_seq', 1, true);

SELECT pg_catalog.setval('public.competitors_id_seq', 3, true);

SELECT pg_catalog.setval('public.deliveries_id_seq', 1, true);

SELECT pg_catalog.setval('public.event_records_seq_seq', 9, true);

SELECT pg_catalog.setval('public.event_versions_id_seq', 13, true);

SELECT pg_catalog.setval('public.grades_seq_seq', 1, true);

SELECT pg_catalog.setval('public.model_answers_seq_seq', 2, true);

SELECT pg_catalog.setval('public.name_records_seq_seq', 1, true);

SELECT pg_catalog.setval('public.observations_seq_seq', 1, true);

SELECT pg_catalog.setval('public.passages_id_seq', 1, true);

SELECT pg_catalog.setval('public.predictions_seq_seq', 1, true);

SELECT pg_catalog.setval('public.readings_seq_seq', 1, true);

SELECT pg_catalog.setval('public.removals_id_seq', 1, false);

SELECT pg_catalog.setval('public.review_edits_id_seq', 1, true);

SELECT pg_catalog.setval('public.rulings_seq_seq', 1, true);

SELECT pg_catalog.setval('public.run_steps_seq_seq', 1, false);

SELECT pg_catalog.setval('public.runs_seq_seq', 8, true);

SELECT pg_catalog.setval('public.sources_id_seq', 1, true);

SELECT pg_catalog.setval('public.strategies_seq_seq', 2, true);

SELECT pg_catalog.setval('public.vectors_id_seq', 9, true);

SELECT pg_catalog.setval('public.votes_seq_seq', 1, true);

SELECT pg_catalog.setval('public.watches_id_seq', 4, true);

ALTER TABLE ONLY public.access_tokens
    ADD CONSTRAINT access_tokens_hash_key UNIQUE (hash);

ALTER TABLE ONLY public.access_tokens
    ADD CONSTRAINT access_tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.alert_rules
    ADD CONSTRAINT alert_rules_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.alerted_events
    ADD CONSTRAINT alerted_events_pkey PRIMARY KEY (channel_id, event_id);

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (briefing_id);

ALTER TABLE ONLY public.briefed_competitors
    ADD CONSTRAINT briefed_competitors_pkey PRIMARY KEY (competitor_id, briefing_seq);

ALTER TABLE ONLY public.briefed_events
    ADD CONSTRAINT briefed_events_pkey PRIMARY KEY (event_id, briefing_seq);

ALTER TABLE ONLY public.briefed_judgements
    ADD CONSTRAINT briefed_judgements_pkey PRIMARY KEY (briefing_seq, kind, key);

ALTER TABLE ONLY public.briefings
    ADD CONSTRAINT briefings_id_key UNIQUE (id);

ALTER TABLE ONLY public.briefings
    ADD CONSTRAINT briefings_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.capabilities
    ADD CONSTRAINT capabilities_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.card_notes
    ADD CONSTRAINT card_notes_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.cells
    ADD CONSTRAINT cells_pkey PRIMARY KEY (competitor_key, capability_key);

ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_key_key UNIQUE (key);

ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.competitor_names
    ADD CONSTRAINT competitor_names_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.competitors
    ADD CONSTRAINT competitors_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_channel_id_briefing_id_key UNIQUE (channel_id, briefing_id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_records
    ADD CONSTRAINT event_records_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.event_versions
    ADD CONSTRAINT event_versions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_words
    ADD CONSTRAINT event_words_pkey PRIMARY KEY (rowid);

ALTER TABLE ONLY public.grades
    ADD CONSTRAINT grades_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY public.mirror_bank
    ADD CONSTRAINT mirror_bank_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.mirrored_events
    ADD CONSTRAINT mirrored_events_pkey PRIMARY KEY (event_id);

ALTER TABLE ONLY public.model_answers
    ADD CONSTRAINT model_answers_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.name_records
    ADD CONSTRAINT name_records_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.observations
    ADD CONSTRAINT observations_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.passage_vectors
    ADD CONSTRAINT passage_vectors_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.passage_words
    ADD CONSTRAINT passage_words_pkey PRIMARY KEY (rowid);

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.predictions
    ADD CONSTRAINT predictions_id_key UNIQUE (id);

ALTER TABLE ONLY public.predictions
    ADD CONSTRAINT predictions_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.readings
    ADD CONSTRAINT readings_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.removals
    ADD CONSTRAINT removals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.review_edits
    ADD CONSTRAINT review_edits_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rivalog_format
    ADD CONSTRAINT rivalog_format_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT run_steps_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (topic_key);

ALTER TABLE ONLY public.seen_items
    ADD CONSTRAINT seen_items_pkey PRIMARY KEY (source_id, key);

ALTER TABLE ONLY public.snapshot_subjects
    ADD CONSTRAINT snapshot_subjects_pkey PRIMARY KEY (snapshot_id, competitor_key);

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_watch_id_kind_target_key UNIQUE (watch_id, kind, target);

ALTER TABLE ONLY public.strategies
    ADD CONSTRAINT strategies_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (competitor_id, day, event_type);

ALTER TABLE ONLY public.topics
    ADD CONSTRAINT topics_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.unencoded
    ADD CONSTRAINT unencoded_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.unsplit
    ADD CONSTRAINT unsplit_pkey PRIMARY KEY (snapshot_id);

ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_seq_key UNIQUE (seq);

ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_topic_key_competitor_id_key UNIQUE (topic_key, competitor_id);

CREATE INDEX ix_alerted_events_delivery_id ON public.alerted_events USING btree (delivery_id);

CREATE INDEX ix_briefed_events_by_briefing ON public.briefed_events USING btree (briefing_seq, treatment);

CREATE INDEX ix_briefings_topic_key ON public.briefings USING btree (topic_key);

CREATE INDEX ix_card_notes_competitor_key ON public.card_notes USING btree (competitor_key);

CREATE INDEX ix_card_notes_note_id ON public.card_notes USING btree (note_id);

CREATE INDEX ix_competitor_names_competitor_id ON public.competitor_names USING btree (competitor_id);

CREATE INDEX ix_deliveries_state ON public.deliveries USING btree (state);

CREATE INDEX ix_event_records_event_id ON public.event_records USING btree (event_id);

CREATE INDEX ix_event_records_kind ON public.event_records USING btree (kind, known_on);

CREATE INDEX ix_event_records_nearby ON public.event_records USING btree (competitor_key, date, event_type);

CREATE INDEX ix_event_versions_by_competitor ON public.event_versions USING btree (competitor_id, date);

CREATE INDEX ix_event_versions_by_type ON public.event_versions USING btree (competitor_id, event_type, date);

CREATE INDEX ix_event_versions_date ON public.event_versions USING btree (date);

CREATE INDEX ix_event_versions_event_id ON public.event_versions USING btree (event_id);

CREATE INDEX ix_event_versions_wording_seq ON public.event_versions USING btree (wording_seq);

CREATE INDEX ix_event_words_words ON public.event_words USING gin (words);

CREATE INDEX ix_grades_prediction_id ON public.grades USING btree (prediction_id);

CREATE INDEX ix_mirrored_events_version_id ON public.mirrored_events USING btree (version_id);

CREATE INDEX ix_model_answers_competitor_key ON public.model_answers USING btree (competitor_key);

CREATE INDEX ix_model_answers_follows ON public.model_answers USING btree (follows);

CREATE INDEX ix_model_answers_question ON public.model_answers USING btree (question);

CREATE INDEX ix_observations_competitor_key ON public.observations USING btree (competitor_key);

CREATE INDEX ix_passage_words_words ON public.passage_words USING gin (words);

CREATE INDEX ix_passages_snapshot_id ON public.passages USING btree (snapshot_id);

CREATE INDEX ix_predictions_competitor_key ON public.predictions USING btree (competitor_key);

CREATE INDEX ix_readings_source_id ON public.readings USING btree (source_id);

CREATE INDEX ix_review_edits_topic_key ON public.review_edits USING btree (topic_key);

CREATE INDEX ix_rulings_competitor_key ON public.rulings USING btree (competitor_key);

CREATE INDEX ix_run_steps_competitor_key ON public.run_steps USING btree (competitor_key);

CREATE INDEX ix_run_steps_follows ON public.run_steps USING btree (follows);

CREATE INDEX ix_run_steps_run_seq ON public.run_steps USING btree (run_seq);

CREATE INDEX ix_runs_topic_key ON public.runs USING btree (topic_key);

CREATE INDEX ix_snapshot_subjects_competitor_key ON public.snapshot_subjects USING btree (competitor_key);

CREATE INDEX ix_snapshots_url ON public.snapshots USING btree (url);

CREATE INDEX ix_strategies_competitor_key ON public.strategies USING btree (competitor_key);

CREATE INDEX ix_votes_topic_key ON public.votes USING btree (topic_key);

ALTER TABLE ONLY public.alert_rules
    ADD CONSTRAINT alert_rules_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.alerted_events
    ADD CONSTRAINT alerted_events_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.alerted_events
    ADD CONSTRAINT alerted_events_delivery_id_fkey FOREIGN KEY (delivery_id) REFERENCES public.deliveries(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.briefed_competitors
    ADD CONSTRAINT briefed_competitors_briefing_seq_fkey FOREIGN KEY (briefing_seq) REFERENCES public.briefings(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.briefed_competitors
    ADD CONSTRAINT briefed_competitors_competitor_id_fkey FOREIGN KEY (competitor_id) REFERENCES public.competitors(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.briefed_events
    ADD CONSTRAINT briefed_events_briefing_seq_fkey FOREIGN KEY (briefing_seq) REFERENCES public.briefings(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.briefed_judgements
    ADD CONSTRAINT briefed_judgements_briefing_seq_fkey FOREIGN KEY (briefing_seq) REFERENCES public.briefings(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.capabilities
    ADD CONSTRAINT capabilities_topic_key_fkey FOREIGN KEY (topic_key) REFERENCES public.topics(key) ON DELETE CASCADE;

ALTER TABLE ONLY public.competitor_names
    ADD CONSTRAINT competitor_names_competitor_id_fkey FOREIGN KEY (competitor_id) REFERENCES public.competitors(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.grades
    ADD CONSTRAINT grades_prediction_id_fkey FOREIGN KEY (prediction_id) REFERENCES public.predictions(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_token_id_fkey FOREIGN KEY (token_id) REFERENCES public.access_tokens(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.mirrored_events
    ADD CONSTRAINT mirrored_events_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.event_versions(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.model_answers
    ADD CONSTRAINT model_answers_follows_fkey FOREIGN KEY (follows) REFERENCES public.model_answers(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.passage_vectors
    ADD CONSTRAINT passage_vectors_id_fkey FOREIGN KEY (id) REFERENCES public.passages(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_snapshot_id_fkey FOREIGN KEY (snapshot_id) REFERENCES public.snapshots(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.readings
    ADD CONSTRAINT readings_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT run_steps_follows_fkey FOREIGN KEY (follows) REFERENCES public.run_steps(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT run_steps_run_seq_fkey FOREIGN KEY (run_seq) REFERENCES public.runs(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_topic_key_fkey FOREIGN KEY (topic_key) REFERENCES public.topics(key) ON DELETE CASCADE;

ALTER TABLE ONLY public.seen_items
    ADD CONSTRAINT seen_items_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.snapshot_subjects
    ADD CONSTRAINT snapshot_subjects_snapshot_id_fkey FOREIGN KEY (snapshot_id) REFERENCES public.snapshots(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_found_by_fkey FOREIGN KEY (found_by) REFERENCES public.sources(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_watch_id_fkey FOREIGN KEY (watch_id) REFERENCES public.watches(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.unencoded
    ADD CONSTRAINT unencoded_seq_fkey FOREIGN KEY (seq) REFERENCES public.event_records(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.unsplit
    ADD CONSTRAINT unsplit_snapshot_id_fkey FOREIGN KEY (snapshot_id) REFERENCES public.snapshots(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_seq_fkey FOREIGN KEY (seq) REFERENCES public.event_records(seq) ON DELETE CASCADE;

ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_competitor_id_fkey FOREIGN KEY (competitor_id) REFERENCES public.competitors(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_topic_key_fkey FOREIGN KEY (topic_key) REFERENCES public.topics(key) ON DELETE CASCADE;

