// Jest itself, set up for the files in the working folder.
"use strict";

const {
  existsSync, mkdirSync, readFileSync, readdirSync, realpathSync, unlinkSync, writeFileSync,
} = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const { isEsModule } = require("./syntax.cjs");
const { provided, root, testFiles } = require("./test_files.cjs");

/** Jest must have one, and nothing else may be written. The judge empties the working folder for each test. */
const CACHE = join(root, ".jest-cache");
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * By their paths within it.
 * @param {string} folder
 * @returns {[string, Buffer][]}
 */
function filesIn(folder, below = "") {
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const path = join(below, entry.name);
    return entry.isDirectory() ? filesIn(folder, path) : [[path, readFileSync(join(folder, path))]];
  });
}

/** @param {string} folder @param {[string, Buffer][]} files */
function writeFiles(folder, files) {
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

class JestProject {
  /** @type {[string, Buffer][]} */
  #cached = [];
  #isModule = false;
  #require;
  /** @type {any} */
  #globalConfig;
  /** @type {any} */
  #context;
  /** @type {string[]} */
  files = [];
  /** @type {Function} */
  circus = () => {};

  /** @param {string} folder That of the package jest. */
  constructor(folder) {
    // Under pnpm, or in a global installation, only a package that needs another can find it.
    this.#require = createRequire(createRequire(`${realpathSync(folder)}/`).resolve("@jest/core"));
  }

  /** @param {string} name */
  #defaultOf(name) {
    const exported = this.#require(name);
    return exported.default ?? exported;
  }

  async setUp() {
    process.env.NODE_ENV ??= "test";
    // The judge lays out the files only for a test.
    writeFiles(root, filesIn(process.env.GRADER_FOLDER ?? ""));
    const { globalConfig, projectConfig } =
      await this.#require("jest-config").readConfig({ _: [], $0: "", ci: true, coverage: false }, root);
    this.#refuseUnobeyed(globalConfig, projectConfig);
    this.circus = this.#defaultOf(projectConfig.testRunner);
    // The suite's limit on time takes the place of Jest's five seconds.
    this.#globalConfig = { ...globalConfig, testTimeout: globalConfig.testTimeout ?? LONGEST_TIMER_MS };
    const { escapeStrForRegex } = this.#require("jest-regex-util");
    const config = {
      ...projectConfig,
      cache: true,
      cacheDirectory: CACHE,
      haste: { ...projectConfig.haste, forceNodeFilesystemAPI: true },
      testRunner: require.resolve("./jest_selection.cjs"),
      // Debian's packages, for one, are in no node_modules.
      transformIgnorePatterns:
        [...projectConfig.transformIgnorePatterns, `^(?!${escapeStrForRegex(root)}/|.*/node_modules/)`],
    };
    this.files = testFiles((file) => this.#isTest(join(root, file), config));
    // As the student's own package.json would say, where the teacher has no settings that do.
    this.#isModule = !provided.some((file) => /^(package\.json|(jest|babel)\.config\.|\.babelrc)/.test(file)) &&
      this.files.some((file) => isEsModule(file, readFileSync(file, "utf8")));
    this.restoreFiles();
    this.#context = await this.#defaultOf("jest-runtime").createContext(config, { maxWorkers: 1, watchman: false });
  }

  /** @param {any} globalConfig @param {any} config */
  #refuseUnobeyed(globalConfig, config) {
    const isStated = {
      globalSetup: config.globalSetup,
      globalTeardown: config.globalTeardown,
      projects: globalConfig.projects?.some((/** @type {unknown} */ project) => project !== config.rootDir),
      runner: !config.runner.includes("/jest-runner/"),
      testRunner: !config.testRunner.includes("/jest-circus/"),
    };
    const names = Object.entries(isStated).filter(([, value]) => value).map(([name]) => name);
    if (names.length > 0) throw new Error(`grader cannot obey Jest's setting ${names.join(", ")}`);
  }

  /** @param {string} path @param {any} config */
  #isTest(path, config) {
    const matchesAny = (/** @type {string[]} */ patterns) => patterns.some((pattern) => new RegExp(pattern).test(path));
    const isGlobbed = config.testMatch.length > 0 && this.#require("jest-util").globsToMatcher(config.testMatch)(path);
    return (isGlobbed || matchesAny(config.testRegex)) && !matchesAny(config.testPathIgnorePatterns);
  }

  /** Runs an empty file, because Jest loads much of itself only then. */
  async warmUp() {
    const path = join(root, "grader-empty.test.js");
    writeFileSync(path, "");
    // The teacher's files for set-up may load the student's code, which must not run yet.
    const config = { ...this.#context.config, setupFiles: [], setupFilesAfterEnv: [], snapshotSerializers: [] };
    await this.run(path, { ...this.#context, config });
    unlinkSync(path);
  }

  /** Has Babel translate the tests and the files that they lead to, so that no test's time goes into that. */
  async translateAhead() {
    const { config, resolver } = this.#context;
    const transformer = await this.#require("@jest/transform").createScriptTransformer(config);
    const Resolver = this.#defaultOf("jest-resolve");
    const setUpFiles = [...config.setupFiles, ...config.setupFilesAfterEnv];
    const paths = new Set([...this.files.map((file) => join(root, file)), ...setUpFiles]);
    for (const path of paths) {
      if (!path.startsWith(`${root}/`) || path.endsWith(".json")) continue;
      try {
        // As jest-runtime asks, because these are part of the cache's key.
        const isModule = Resolver.unstable_shouldLoadAsEsm(path, config.extensionsToTreatAsEsm);
        const { code } = await transformer.transformAsync(path, {
          isInternalModule: false, supportsDynamicImport: true, supportsExportNamespaceFrom: isModule,
          supportsStaticESM: isModule, supportsTopLevelAwait: isModule,
        });
        for (const [, name] of code.matchAll(/\b(?:require\(|import\(|from )["'](\.[^"']*)["']/g)) {
          paths.add(resolver.resolveModule(path, name));
        }
      } catch {
        // Running it says why.
      }
    }
  }

  /** To be called while the working folder is as a run left it. */
  keepFiles() {
    this.#cached = existsSync(CACHE) ? filesIn(CACHE).filter(([path]) => !path.startsWith("haste-map")) : [];
  }

  restoreFiles() {
    process.chdir(root);
    writeFiles(CACHE, this.#cached);
    if (this.#isModule) writeFileSync("package.json", '{"type": "module"}');
  }

  /**
   * Gives Jest's result for the file, or throws what kept that from loading.
   * @param {string} path
   * @returns {Promise<any>}
   */
  run(path, context = this.#context) {
    const runner = new (this.#defaultOf("jest-runner"))(this.#globalConfig, {});
    return new Promise((resolve, reject) => {
      runner.on("test-file-success", (/** @type {unknown[]} */ [, result]) => resolve(result));
      runner.on("test-file-failure", (/** @type {unknown[]} */ [, error]) => reject(error));
      runner.runTests([{ path, context }], { isInterrupted: () => false }, { serial: true }).catch(reject);
    });
  }
}

module.exports = { JestProject };
