// Vitest gives each file a worker of its own, so each is a compartment. As a fork server it starts just one worker,
// whose forks run all files that need the same environment. Each such group has its own server.
const childProcess = require("node:child_process");
const { readFileSync } = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { pathToFileURL } = require("node:url");
const channel = require("../channel.cjs");
const { HARNESS } = require("../runtime.cjs");
const session = require("../session.cjs");
const { requireOf, majorOf } = require("./packages.cjs");

const { TMPDIR, XDG_DATA_HOME } = process.env;

const KNOWN_MAJORS = [3, 4, 5];
const WORKERS_CHANNEL = 4;

/** What each worker is told. @type {{files: Record<string, string>, groups: number, isKnownVersion: boolean, forgivesErrors: boolean}} */
const brief = { files: {}, groups: 1, isKnownVersion: true, forgivesErrors: false };

/** @param {string[]} flags */
function equipWorkers(flags) {
  const { fork } = childProcess;
  /** @type {any} */ (childProcess).fork = (
    /** @type {string} */ file,
    /** @type {string[]} */ args,
    /** @type {any} */ options,
  ) => {
    if (!/\/(tinypool|vitest\/dist\/workers)\/(?!watchdog)/.test(String(file))) return fork(file, args, options);
    const output = options.silent || options.stdio === "pipe" ? "pipe" : "inherit";
    return fork(file, args, {
      ...options,
      stdio: [output, output, output, "ipc", channel.ENGINE],
      execArgv: [...flags, "--require", __dirname + "/vitestworker.cjs", ...(options.execArgv ?? [])],
      env: {
        ...options.env,
        TMPDIR,
        XDG_DATA_HOME,
        MUTALENS_CHANNEL: WORKERS_CHANNEL,
        MUTALENS_BRIEF: HARNESS + `/brief-${process.pid}`,
      },
    });
  };
  syncBuiltinESMExports();
}

/** @param {any} vitest */
function adaptProjects(vitest) {
  brief.forgivesErrors = Boolean(vitest.config.dangerouslyIgnoreUnhandledErrors || vitest.config.onUnhandledError);
  for (const { config } of [vitest, ...vitest.projects]) {
    brief.isKnownVersion &&= !config.environmentMatchGlobs?.length;
    Object.assign(config, { runner: __dirname + "/vitestrunner.mjs", pool: "forks", isolate: true, bail: 0 });
    Object.assign(config, { disableConsoleIntercept: true, fileParallelism: false, maxWorkers: 1, minWorkers: 1 });
    Object.assign(config.typecheck ?? {}, { enabled: false });
    Object.assign(config.poolOptions?.forks ?? {}, { singleFork: false, isolate: true, maxForks: 1, minForks: 1 });
    config.poolMatchGlobs &&= [];
  }
}

/** Vitest 2 and earlier have pairs. @param {any} specification */
function describe(specification) {
  const [project, file] = specification.moduleId ? [specification.project, specification.moduleId] : specification;
  const name = project.name ?? project.getName();
  const environment = readFileSync(file, "utf8").match(/@(vitest|jest)-environment.*/g);
  return {
    specification,
    file,
    compartment: session.pathOf(file) + (name ? `::${name}` : ""),
    group: `${name} ${environment}`,
  };
}

/** Vitest asks it for the order of the files, and runs those that it gets back. */
class Sequencer {
  /** @param {any[]} specifications */
  sort(specifications) {
    let files = specifications.map(describe).sort((left, right) => (left.compartment < right.compartment ? -1 : 1));
    const groups = [...new Set(files.map((file) => file.group))];
    if (session.setup.serves) files = files.filter((file) => file.group === groups[session.setup.group]);
    brief.groups = groups.length;
    brief.files = Object.fromEntries(files.map(({ compartment, file }) => [compartment, file]));
    require("node:fs").writeFileSync(HARNESS + `/brief-${process.pid}`, JSON.stringify(brief));
    if (session.setup.serves) return [files[0].specification];
    return session
      .begin(Object.keys(brief.files))
      .map((name) => files.find((file) => file.compartment === name)?.specification);
  }
}

/** @type {(args: string[], flags: string[]) => Promise<void>} */
async function start(args, flags) {
  const own = requireOf("vitest");
  brief.isKnownVersion = KNOWN_MAJORS.includes(majorOf(own));
  equipWorkers(flags);
  // Vitest keeps transformed files in the temp folder, which is emptied after each run, and a token in the data folder.
  Object.assign(process.env, { TMPDIR: HARNESS, XDG_DATA_HOME: HARNESS });
  const { parseCLI, startVitest } = await import(pathToFileURL(own.resolve("./dist/node.js")).href);
  const { filter, options } = parseCLI(["vitest", "run", ...args.filter((arg) => !/^(run|watch|dev)$/.test(arg))]);
  const ours = { run: true, watch: false, update: false, cache: false, ui: false, changed: false, pool: "forks" };
  const parts = {
    coverage: { enabled: false },
    reporters: [{ onInit: adaptProjects }],
    sequence: { ...options.sequence, sequencer: Sequencer },
  };
  const vitest = await startVitest("test", filter, { ...options, ...ours, ...parts }, { cacheDir: HARNESS + "/vite" });
  await vitest?.close();
  process.exit();
}

module.exports = { start };
