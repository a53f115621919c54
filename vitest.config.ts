import { defineConfig } from "vitest/config";

// Suites that need something beyond Node are named for it: `page.browser.test.ts`.
const suites = ["browser", "real", "sql", "package"];
const limits = { testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    globalSetup: "src/testing/build-once.ts",
    projects: [
      {
        test: {
          name: "unit",
          include: ["{src,scripts}/**/*.test.ts"],
          exclude: suites.map((suite) => `**/*.${suite}.test.ts`),
          isolate: false,
          ...limits,
        },
      },
      ...suites.map((suite) => ({
        test: { name: suite, include: [`{src,scripts}/**/*.${suite}.test.ts`], ...limits },
      })),
    ],
  },
});
