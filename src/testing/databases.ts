import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import type { DialectName } from "../model/options/sql.js";

/** A real database, started on loopback for one piece of work and then removed. */
export interface Database {
  dialect: DialectName;
  /** Whether its tests are left out. PostgreSQL's never are. */
  absent: boolean;
  types: { text: string; number: string };
  /** What follows the columns in CREATE TABLE. */
  storage: string;
  /** Runs the statements, then the queries. Each gives its result as a file's bytes, or its error. */
  run(statements: string[], queries: string[]): Promise<(Buffer | Error)[]>;
}

const run = promisify(execFile);
const CLICKHOUSE = "/usr/sbin/clickhouse-server";
const POSTGRES_VERSIONS = "/usr/lib/postgresql";
const { SPARK_HOME } = process.env;

export const databases: Database[] = [
  {
    dialect: "postgres",
    absent: false,
    types: { text: "text", number: "double precision" },
    storage: "",
    run: (statements, queries) => inFolder((folder) => runPostgres(folder, statements, queries)),
  },
  {
    dialect: "clickhouse",
    absent: !existsSync(CLICKHOUSE),
    types: { text: "Nullable(String)", number: "Nullable(Float64)" },
    storage: "ENGINE = Memory",
    run: (statements, queries) => inFolder((folder) => runClickHouse(folder, statements, queries)),
  },
  {
    dialect: "spark",
    absent: !SPARK_HOME,
    types: { text: "STRING", number: "DOUBLE" },
    storage: "USING json",
    run: (statements, queries) => inFolder((folder) => runSpark(folder, statements, queries)),
  },
];

async function runPostgres(folder: string, statements: string[], queries: string[]) {
  const bin = existsSync(POSTGRES_VERSIONS)
    ? join(POSTGRES_VERSIONS, readdirSync(POSTGRES_VERSIONS).at(-1)!, "bin")
    : "";
  // PostgreSQL refuses to run as root.
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const user = {
    cwd: folder,
    ...(process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : {}),
  };
  chmodSync(folder, 0o777);
  await run(
    join(bin, "initdb"),
    ["-D", "data", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
    user,
  );
  const port = await freePort();
  const server = spawn(
    join(bin, "postgres"),
    ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"],
    { ...user, stdio: "ignore" },
  );
  return converse(server, statements, queries, async (text) => {
    const flags = [
      "-X",
      "--csv",
      "-v",
      "ON_ERROR_STOP=1",
      "-h",
      "127.0.0.1",
      "-p",
      port,
      "-U",
      "tester",
      "postgres",
    ];
    const client = run(join(bin, "psql"), flags, { encoding: "buffer", maxBuffer: Infinity });
    client.child.stdin!.on("error", () => {}).end(text);
    return (await client).stdout;
  });
}

async function runClickHouse(folder: string, statements: string[], queries: string[]) {
  const port = await freePort();
  const config = `<yandex>
    <logger><level>error</level><console>1</console></logger>
    <listen_host>127.0.0.1</listen_host><http_port>${port}</http_port>
    <path>${folder}/</path><mark_cache_size>10000000</mark_cache_size>
    <profiles><default/></profiles><quotas><default/></quotas>
    <users><default>
      <password/><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
    </default></users>
  </yandex>`;
  writeFileSync(join(folder, "config.xml"), config);
  const server = spawn(CLICKHOUSE, ["--config-file=config.xml"], { cwd: folder, stdio: "ignore" });
  return converse(server, statements, queries, async (body) => {
    const response = await fetch(`http://127.0.0.1:${port}/?default_format=CSVWithNames`, {
      method: "POST",
      body,
    });
    if (!response.ok) throw new Error(await response.text());
    return Buffer.from(await response.arrayBuffer());
  });
}

/** Spark takes long to start, so one session runs everything and goes on after an error. */
async function runSpark(folder: string, statements: string[], queries: string[]) {
  const exports = queries.map(
    (query, at) =>
      `INSERT OVERWRITE DIRECTORY '${folder}/${at}' USING parquet SELECT /*+ COALESCE(1) */ * FROM (${query})`,
  );
  writeFileSync(join(folder, "all.sql"), [...statements, ...exports, ""].join(";\n"));
  const settings = [
    "spark.ui.enabled=false",
    "spark.sql.shuffle.partitions=1",
    "spark.driver.host=127.0.0.1",
  ];
  const flags = [
    "--master",
    "local[1]",
    ...settings.flatMap((setting) => ["--conf", setting]),
    "--hiveconf",
    "hive.cli.errors.ignore=true",
  ];
  const env = { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" };
  const { stderr } = await run(join(SPARK_HOME!, "bin", "spark-sql"), [...flags, "-f", "all.sql"], {
    cwd: folder,
    env,
    maxBuffer: Infinity,
  }).catch((error: { stderr: string }) => error);
  return queries.map((_, at) => {
    const out = join(folder, String(at));
    const part = existsSync(out) && readdirSync(out).find((name) => name.endsWith(".parquet"));
    return part ? readFileSync(join(out, part)) : new Error(stderr);
  });
}

async function converse(
  server: ChildProcess,
  statements: string[],
  queries: string[],
  send: (text: string) => Promise<Buffer>,
) {
  const stopped = once(server, "close");
  try {
    while (!(await send("SELECT 1").catch(() => false))) {
      if (server.exitCode !== null) throw new Error(`${server.spawnfile} did not start.`);
      await pause(100);
    }
    for (const statement of statements) await send(statement);
    return await Promise.all(queries.map((query) => send(query).catch((error: Error) => error)));
  } finally {
    server.kill("SIGINT");
    await stopped;
  }
}

async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "calibrant-database-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function freePort(): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return String(port);
}
