-- One row, locked while a flow is deployed or Flowable makes its tables.
create table sluice_lock (
    id integer primary key,
    flowable_version varchar(32) -- of the tables that Flowable has finished making
);
insert into sluice_lock (id) values (1);

create table sluice_flow_version (
    flow varchar(255) not null,
    version integer not null,
    checksum varchar(64) not null,
    bpmn bytea not null,
    definition_id varchar(255) not null,
    created_at timestamp with time zone not null,
    primary key (flow, version)
);

create table sluice_run (
    id varchar(32) primary key,
    flow varchar(255) not null,
    version integer not null,
    flow_file varchar not null,
    status varchar(16) not null,
    started_by varchar(255) not null,
    started_at timestamp with time zone not null,
    ended_at timestamp with time zone,
    heartbeat_at timestamp with time zone not null,
    parameters varchar not null,
    error varchar,
    foreign key (flow, version) references sluice_flow_version
);
create index sluice_run_started on sluice_run (started_at desc);
create index sluice_run_status on sluice_run (status);

-- One token passing one step. Later steps plan from these rows; the columns that hold JSON say so.
create table sluice_activation (
    id varchar(48) primary key,
    run_id varchar(32) not null references sluice_run,
    seq integer not null,
    step_id varchar(255) not null,
    step_name varchar not null,
    step_type varchar(64) not null,
    round_key varchar(1000) not null,
    inputs varchar not null,    -- JSON: the activations behind each input
    variables varchar not null, -- JSON: parameters that only this activation has
    status varchar(16) not null,
    attempts integer not null,
    started_at timestamp with time zone not null,
    ended_at timestamp with time zone,
    origin varchar,             -- JSON: where its rows can be read
    effects varchar,            -- JSON: what it read and wrote, and its notes
    row_count bigint,
    fused_into varchar(255),
    sql_text varchar,
    error varchar,
    unique (run_id, seq)
);
create index sluice_activation_step on sluice_activation (run_id, step_id, seq desc);

create table sluice_attempt (
    activation_id varchar(48) not null references sluice_activation,
    attempt integer not null,
    node varchar(255) not null,
    started_at timestamp with time zone not null,
    ended_at timestamp with time zone,
    sql_text varchar,
    error varchar,
    primary key (activation_id, attempt)
);

-- Connections on which a run may have left staging tables.
create table sluice_staging (
    run_id varchar(32) not null references sluice_run,
    connection_name varchar(255) not null,
    primary key (run_id, connection_name)
);
