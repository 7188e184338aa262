-- 1798891094
BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('ed4766fe-f8a1-4cef-80d1-48dfb2c877e6','1',1798891074000,1798891074000,'dagdoctor');
CREATE TABLE dagdoctor_state (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "dagdoctor_state" VALUES('replica:52250c5cc5ea4192b077f8df0c9a214a','true',1.7988911129030301571e+09);
INSERT INTO "dagdoctor_state" VALUES('schedule:02e59337f4d7dc4fc2e7022683c5e778','{"since": 1798891074.897171, "date": "2027-01-02"}',1.83345108091921639437e+09);
INSERT INTO "dagdoctor_state" VALUES('slack:subject:C0OPS:1700000000.000001','{"env": "prod", "dag": "sales_daily"}',1.79949587594355440143e+09);
INSERT INTO "dagdoctor_state" VALUES('slack:posted:C0OPS:1700000000.000001','["C0OPS", "1900000000.000001"]',1.7991502759519011974e+09);
INSERT INTO "dagdoctor_state" VALUES('subjects:79196d5cf907d5b31e0f5fae05faa4d9','["bq_pool"]',1.79889197597951674455e+09);
INSERT INTO "dagdoctor_state" VALUES('storm:1f902bd4d797b6cbeaaec9f7aa08905d','"09136140c8d84630b50701470ebf96ac"',1.79889197598083686825e+09);
INSERT INTO "dagdoctor_state" VALUES('firing:c145eb843d0d26b131d1fb70339648a8','"09136140c8d84630b50701470ebf96ac"',1.80148307598223495484e+09);
INSERT INTO "dagdoctor_state" VALUES('alert-thread:09136140c8d84630b50701470ebf96ac','{"channel": "C0ALERTS", "report": {"verdict": "throttled", "kind": "diagnosis", "headline": "`sales_daily` is throttled by pool `bq_pool`: 4 of 4 slots in use.", "question": {"env": "prod", "dag": "sales_daily"}, "findings": [{"cause": "pool_full", "binding": true, "confidence": "observed", "verdict": "throttled", "playbook": "pool-full", "dag": null, "task": null, "pool": "bq_pool", "limit": 4, "used": 4, "waiting": 6, "seconds": 302.778441, "holders": [{"dag": "sales_daily", "slots": 4, "tasks": ["load"], "runs": [], "owner": "data", "seconds": 302.778456, "sensors": 0, "deferred": 0, "queued": 0}], "changes": [{"setting": "pool.bq_pool", "from": 4, "to": 10}], "starts": 6, "next_limit": "max_active_tasks", "headline": "`sales_daily` is throttled by pool `bq_pool`: 4 of 4 slots in use.", "notes": ["6 tasks wait, the oldest for 5 min."], "advice": [{"label": "now", "text": "Raise the pool from 4 to 10. All 6 start. Check first that what it protects can take 10. Next limit: `max_active_tasks`, 10 of 16 after the change.", "command": "airflow pools set bq_pool 10 ''''"}], "details": []}], "lines": [{"text": "`load` \u00d7 6", "label": "scheduled (6)", "detail": true}, {"text": "`load` \u00d7 4", "label": "running (4)", "detail": true}, {"text": "`max_active_tasks` 4 of 16 \u00b7 `pool bq_pool` 4 of 4 \u00b7 `parallelism` 4 of 32", "label": "Checked", "detail": true}], "gauges": [], "charts": [], "timeline": [], "choices": [], "unseen": [], "actual_seconds": null, "predicted_seconds": null, "link": "http://127.0.0.1:37107/dags/sales_daily", "as_of": "2027-01-02T11:57:55.893757Z"}, "members": {"c145eb843d0d26b131d1fb70339648a8": {"alert": {"id": "c145eb843d0d26b131d1fb70339648a8", "name": "TasksWait", "summary": "Tasks have waited for 10 min", "reopens": true, "started": "2027-01-15T08:00:00.123457Z", "composer": ["", "", ""], "dag": "sales_daily"}, "diagnosis": "0704dbc0a84b4730c96a9030a8c1dd0d"}}, "changes": []}',1.80148307598335456845e+09);
INSERT INTO "dagdoctor_state" VALUES('publishing:09136140c8d84630b50701470ebf96ac','null',1.79889107601186466213e+09);
INSERT INTO "dagdoctor_state" VALUES('slack:posted:09136140c8d84630b50701470ebf96ac/main','["C0ALERTS", "1900000000.000002"]',1.79915027601058602328e+09);
INSERT INTO "dagdoctor_state" VALUES('slack:subject:C0ALERTS:1900000000.000002','{"env": "prod", "dag": "sales_daily"}',1.79949587601097369194e+09);
INSERT INTO "dagdoctor_state" VALUES('shown:09136140c8d84630b50701470ebf96ac','{"main": ["1900000000.000002", "341ca22a59db7c573e687bcede51e437"]}',1.80148307601160764697e+09);
INSERT INTO "dagdoctor_state" VALUES('slack:watches:U0ASKER','{"(''C0OPS'', ''1700000000.000001'', ''prod'', ''sales_daily'', None, None)": {"key": "click:U0ASKER:watch:1798891081.000002", "until": 1798905481.526492}}',1.79890548155712246894e+09);
CREATE TABLE dagdoctor_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT dagdoctor_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "dagdoctor_version" VALUES('1');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('48216212A13F5FA664EF2DACDFA9CBA4','job',NULL,512,NULL,NULL,1,1,0.5,1798891074000,1798891074885,'dagdoctor',NULL,32,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('slack:03785b14e924958356f311edbbe0417e:0','{"namedArgs":{},"positionalArgs":[{"name":"slack","key":"C0OPS:1700000000.000001","payload":{"key":"C0OPS:1700000000.000001","action":"ask","text":"<@U0BOT> why is sales_daily stuck?","lang":"en","user":"U0ASKER","channel":"C0OPS","ts":"1700000000.000001","thread_ts":null,"response_url":null,"private":false,"direct":false,"shared":false,"outsider":false,"at":1798891074.923229},"lane":"prod","submitted":1798891074.923261,"attempts":0,"faults":0}]}',1798891074000);
INSERT INTO "workflow_input" VALUES('alert:d54ab650112a7167072b502ad9377541:0','{"namedArgs":{},"positionalArgs":[{"name":"alert","key":"612bd6282b6fd35ab72290aca48aa311","payload":{"key":"612bd6282b6fd35ab72290aca48aa311","alerts":[{"id":"c145eb843d0d26b131d1fb70339648a8","name":"TasksWait","summary":"Tasks have waited for 10 min","reopens":true,"started":"2027-01-15T08:00:00.123457Z","composer":["","",""],"dag":"sales_daily"}]},"lane":"prod","submitted":1798891075.9532077,"attempts":0,"faults":0}]}',1798891075000);
INSERT INTO "workflow_input" VALUES('alert_post:d54ab650112a7167072b502ad9377541:0','{"namedArgs":{},"positionalArgs":[{"name":"alert_post","key":"612bd6282b6fd35ab72290aca48aa311","payload":"09136140c8d84630b50701470ebf96ac","lane":"","submitted":1798891075.9846826,"attempts":0,"faults":0}]}',1798891075000);
INSERT INTO "workflow_input" VALUES('summary:10f2f880a25534eb8f935cfe3f3d445f:0','{"namedArgs":{},"positionalArgs":[{"name":"summary","key":"schedule:02e59337f4d7dc4fc2e7022683c5e778/2027-01-02/prod","payload":{"key":"schedule:02e59337f4d7dc4fc2e7022683c5e778/2027-01-02/prod","channel":"C0DAILY","question":{"intent":"summary","env":"prod"}},"lane":"prod","submitted":1798891080.912833,"attempts":0,"faults":0}]}',1798891080000);
INSERT INTO "workflow_input" VALUES('summary_post:10f2f880a25534eb8f935cfe3f3d445f:0','{"namedArgs":{},"positionalArgs":[{"name":"summary_post","key":"schedule:02e59337f4d7dc4fc2e7022683c5e778/2027-01-02/prod","payload":{"key":"schedule:02e59337f4d7dc4fc2e7022683c5e778/2027-01-02/prod","channel":"C0DAILY","question":{"intent":"summary","env":"prod"},"report":{"verdict":"throttled","kind":"summary","headline":"`prod` needs attention (the last 24 h): work is throttled now.","question":{"intent":"summary","env":"prod"},"findings":[{"cause":"pool_full","binding":true,"confidence":"observed","verdict":"throttled","playbook":"pool-full","dag":null,"task":null,"pool":"bq_pool","limit":4,"used":4,"waiting":6,"seconds":307.749134,"holders":[{"dag":"sales_daily","slots":4,"tasks":["load"],"runs":[],"owner":"data","seconds":307.749149,"sensors":0,"deferred":0,"queued":0}],"changes":[{"setting":"pool.bq_pool","from":4,"to":10}],"starts":6,"next_limit":"max_active_tasks","headline":"Stuck now: Pool `bq_pool` is full: 4 of 4 slots in use.","notes":[],"advice":[{"label":"now","text":"Raise the pool from 4 to 10. All 6 start. Check first that what it protects can take 10. Next limit: `max_active_tasks`, 10 of 16 after the change.","command":"airflow pools set bq_pool 10 ''''"}],"details":[]}],"lines":[{"text":"0 runs and 0 tasks finished (the day before: 0 tasks)."}],"gauges":[],"charts":[],"timeline":[],"choices":[],"unseen":[],"actual_seconds":null,"predicted_seconds":null,"link":"http://127.0.0.1:37107","as_of":"2027-01-02T11:58:00.946541Z"}},"lane":"","submitted":1798891081.1273677,"attempts":0,"faults":0}]}',1798891081000);
INSERT INTO "workflow_input" VALUES('summary_post:10f2f880a25534eb8f935cfe3f3d445f:1','{"namedArgs":{},"positionalArgs":[{"name":"summary_post","key":"schedule:02e59337f4d7dc4fc2e7022683c5e778/2027-01-02/prod","payload":{"key":"schedule:02e59337f4d7dc4fc2e7022683c5e778/2027-01-02/prod","channel":"C0DAILY","question":{"intent":"summary","env":"prod"},"report":{"verdict":"throttled","kind":"summary","headline":"`prod` needs attention (the last 24 h): work is throttled now.","question":{"intent":"summary","env":"prod"},"findings":[{"cause":"pool_full","binding":true,"confidence":"observed","verdict":"throttled","playbook":"pool-full","dag":null,"task":null,"pool":"bq_pool","limit":4,"used":4,"waiting":6,"seconds":307.749134,"holders":[{"dag":"sales_daily","slots":4,"tasks":["load"],"runs":[],"owner":"data","seconds":307.749149,"sensors":0,"deferred":0,"queued":0}],"changes":[{"setting":"pool.bq_pool","from":4,"to":10}],"starts":6,"next_limit":"max_active_tasks","headline":"Stuck now: Pool `bq_pool` is full: 4 of 4 slots in use.","notes":[],"advice":[{"label":"now","text":"Raise the pool from 4 to 10. All 6 start. Check first that what it protects can take 10. Next limit: `max_active_tasks`, 10 of 16 after the change.","command":"airflow pools set bq_pool 10 ''''"}],"details":[]}],"lines":[{"text":"0 runs and 0 tasks finished (the day before: 0 tasks)."}],"gauges":[],"charts":[],"timeline":[],"choices":[],"unseen":[],"actual_seconds":null,"predicted_seconds":null,"link":"http://127.0.0.1:37107","as_of":"2027-01-02T11:58:00.946541Z"}},"lane":"","submitted":1798891081.1273677,"attempts":1,"faults":0}]}',1798891081000);
INSERT INTO "workflow_input" VALUES('slack:bdc87566367d6ad99feb02bdeddbba3f:0','{"namedArgs":{},"positionalArgs":[{"name":"slack","key":"click:U0ASKER:watch:1798891081.000002","payload":{"key":"click:U0ASKER:watch:1798891081.000002","action":"watch","text":"{\"question\":{\"env\":\"prod\",\"dag\":\"sales_daily\"},\"before\":[\"throttled\",{\"pool_full\":6},1798891075]}","lang":"en","user":"U0ASKER","channel":"C0OPS","ts":"1900000000.000001","thread_ts":"1700000000.000001","response_url":"http://127.0.0.1:40763/api/respond","private":false,"direct":false,"shared":null,"outsider":false,"at":1798891081.526492},"lane":"prod","submitted":1798891081.5265183,"attempts":0,"faults":0}]}',1798891081000);
INSERT INTO "workflow_input" VALUES('slack_watch:bdc87566367d6ad99feb02bdeddbba3f:0','{"namedArgs":{},"positionalArgs":[{"name":"slack_watch","key":"click:U0ASKER:watch:1798891081.000002","payload":{"request":{"key":"click:U0ASKER:watch:1798891081.000002","action":"watch","text":"","lang":"en","user":"U0ASKER","channel":"C0OPS","ts":"1900000000.000001","thread_ts":"1700000000.000001","response_url":null,"private":false,"direct":false,"shared":null,"outsider":false,"at":1798891081.526492},"press":{"question":{"env":"prod","dag":"sales_daily"},"before":["throttled",{"pool_full":6},1798891075]},"subject":"(''C0OPS'', ''1700000000.000001'', ''prod'', ''sales_daily'', None, None)","until":1798905481.526492},"lane":"prod","submitted":1798891081.5575619,"attempts":0,"faults":0}]}',1798891081000);
INSERT INTO "workflow_input" VALUES('slack:12784a3726a5be78bb7fcfff7f8e9f1b:0','{"namedArgs":{},"positionalArgs":[{"name":"slack","key":"C0OPS:1700000000.000002","payload":{"key":"C0OPS:1700000000.000002","action":"ask","text":"<@U0BOT> why is sales_daily stuck?","lang":"en","user":"U0ASKER","channel":"C0OPS","ts":"1700000000.000002","thread_ts":null,"response_url":null,"private":false,"direct":false,"shared":false,"outsider":false,"at":1798891093.566306},"lane":"prod","submitted":1798891093.5663414,"attempts":0,"faults":0}]}',1798891093000);
INSERT INTO "workflow_input" VALUES('alert:5ccf371781367b387c1dc4a8da3c11a7:0','{"namedArgs":{},"positionalArgs":[{"name":"alert","key":"959ec7c9080e639ce12d80cd17023ddd","payload":{"key":"959ec7c9080e639ce12d80cd17023ddd","alerts":[{"id":"717cbfdc8dd29c372bceffa9a9d2a6a1","name":"RunIsLate","summary":"Tasks have waited for 10 min","reopens":true,"started":"2027-01-15T08:00:00.123457Z","composer":["","",""],"dag":"sales_daily"}]},"lane":"prod","submitted":1798891093.57875,"attempts":0,"faults":0}]}',1798891093000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('slack:03785b14e924958356f311edbbe0417e:0','null',NULL,1798891075000);
INSERT INTO "workflow_output" VALUES('alert:d54ab650112a7167072b502ad9377541:0','null',NULL,1798891075000);
INSERT INTO "workflow_output" VALUES('alert_post:d54ab650112a7167072b502ad9377541:0','null',NULL,1798891076000);
INSERT INTO "workflow_output" VALUES('summary:10f2f880a25534eb8f935cfe3f3d445f:0','null',NULL,1798891081000);
INSERT INTO "workflow_output" VALUES('summary_post:10f2f880a25534eb8f935cfe3f3d445f:0','null',NULL,1798891081000);
INSERT INTO "workflow_output" VALUES('slack:bdc87566367d6ad99feb02bdeddbba3f:0','null',NULL,1798891081000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('slack:03785b14e924958356f311edbbe0417e:0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891074000,1798891075000,'1',NULL,NULL,NULL,1,'job',NULL,NULL,NULL,1798891075000,NULL,0,'slack:prod',NULL,NULL,NULL,'portable_json',NULL,0,0,1798891075000,'null',NULL,NULL,0,'dagdoctor','bfaf8141-a65d-4b64-b9c2-4fe886f7fc06',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('alert:d54ab650112a7167072b502ad9377541:0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891075000,1798891075000,'1',NULL,NULL,NULL,1,'job',NULL,NULL,NULL,1798891075000,NULL,0,'alert:prod',NULL,NULL,NULL,'portable_json',NULL,0,0,1798891075000,'null',NULL,NULL,0,'dagdoctor','e0b4b298-e125-4e42-8884-d1e3836b3429',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('alert_post:d54ab650112a7167072b502ad9377541:0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891075000,1798891076000,'1','',NULL,NULL,1,'job',NULL,NULL,NULL,1798891075000,NULL,0,'alert_post:',NULL,NULL,NULL,'portable_json',NULL,0,0,1798891076000,'null',NULL,NULL,0,'dagdoctor','127e831c-71cd-4179-8b6f-a77ee34685a1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('summary:10f2f880a25534eb8f935cfe3f3d445f:0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891080000,1798891081000,'1',NULL,NULL,NULL,1,'job',NULL,NULL,NULL,1798891080000,NULL,0,'summary:prod',NULL,NULL,NULL,'portable_json',NULL,0,0,1798891081000,'null',NULL,NULL,0,'dagdoctor','0c8b126b-bcbc-4e8d-b23a-ecd70511526f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('summary_post:10f2f880a25534eb8f935cfe3f3d445f:0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891081000,1798891081000,'1','',NULL,NULL,1,'job',NULL,NULL,NULL,1798891081000,NULL,0,'summary_post:',NULL,NULL,NULL,'portable_json',NULL,0,0,1798891081000,'null',NULL,NULL,0,'dagdoctor','5d914a21-9bc5-4ae4-8443-f3fe6773fb88',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('summary_post:10f2f880a25534eb8f935cfe3f3d445f:1','DELAYED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798891081000,1798891081000,'1','',NULL,NULL,0,'job',NULL,NULL,NULL,NULL,NULL,0,'summary_post:',NULL,NULL,NULL,'portable_json',1798891171165,0,0,NULL,'null',NULL,NULL,0,'dagdoctor','67c187ad-ff10-41bc-9043-2305bbef27d9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('slack:bdc87566367d6ad99feb02bdeddbba3f:0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891081000,1798891081000,'1',NULL,NULL,NULL,1,'job',NULL,NULL,NULL,1798891081000,NULL,0,'slack:prod',NULL,NULL,NULL,'portable_json',NULL,0,0,1798891081000,'null',NULL,NULL,0,'dagdoctor','c2afef9f-f734-487d-916a-1a8a3d75a878',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('slack_watch:bdc87566367d6ad99feb02bdeddbba3f:0','DELAYED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798891081000,1798891081000,'1','',NULL,NULL,0,'job',NULL,NULL,NULL,NULL,NULL,0,'slack_watch:prod',NULL,NULL,NULL,'portable_json',1798891141557,0,0,NULL,'null',NULL,NULL,0,'dagdoctor','ee8a5a12-f522-49c1-8725-28cdc3fac00d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('slack:12784a3726a5be78bb7fcfff7f8e9f1b:0','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891093000,1798891093000,'1',NULL,NULL,NULL,1,'job',NULL,NULL,NULL,1798891093000,NULL,0,'slack:prod',NULL,'68ee02c3-a820-4a00-bcd0-9ef3a9dc2c8f',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'dagdoctor','bdfbedd6-a55a-4043-b78e-d13e94882e36',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('alert:5ccf371781367b387c1dc4a8da3c11a7:0','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'52250c5cc5ea4192b077f8df0c9a214a',1798891093000,1798891093000,'1',NULL,NULL,NULL,1,'job',NULL,NULL,NULL,1798891093000,NULL,0,'alert:prod',NULL,'2f3d3860-6204-420b-bf70-05161d50b8de',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'dagdoctor','30aa8929-5c28-45d6-bad9-3b28d170b007',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_dagdoctor_state_expires ON dagdoctor_state (expires);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
