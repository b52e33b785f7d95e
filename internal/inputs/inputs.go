// Package inputs knows, by name alone, which files a check depends on without
// saying so, and which it may write without changing anything that matters.
package inputs

import (
	"path"
	"slices"
	"strings"
)

var lockfiles = []string{
	"go.sum", "go.work.sum", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb",
	"deno.lock", "Cargo.lock", "poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock", "Gemfile.lock", "composer.lock", "mix.lock",
	"gradle.lockfile", "packages.lock.json", "Package.resolved", "pubspec.lock", "flake.lock",
}

var manifests = []string{
	"go.mod", "go.work", "package.json", "pnpm-workspace.yaml", "deno.json", "Cargo.toml", "pyproject.toml", "setup.py", "setup.cfg",
	"requirements.txt", "requirements-dev.txt", "Pipfile", "Gemfile", "composer.json", "mix.exs", "pom.xml", "build.gradle",
	"build.gradle.kts", "settings.gradle", "settings.gradle.kts", "Directory.Packages.props", "Package.swift", "pubspec.yaml", "flake.nix",
}

// IsLockfile reports whether a file pins the versions of dependencies.
func IsLockfile(name string) bool { return slices.Contains(lockfiles, path.Base(name)) }

// Governing returns the lockfiles and dependency manifests that would apply to
// a folder if they existed: those in it and above it, nearest first.
func Governing(dir string) []string {
	var names []string
	for ; ; dir = path.Dir(dir) {
		for _, base := range slices.Concat(manifests, lockfiles) {
			names = append(names, path.Join(dir, base))
		}
		if dir == "." {
			return names
		}
	}
}

var (
	cacheFolders = []string{"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".nyc_output", "htmlcov"}
	reportAssets = []string{"base.css", "prettify.css", "prettify.js", "sorter.js", "block-navigation.js", "favicon.png", "sort-arrow-sprite.png"}
	reportFiles  = []string{
		"*.pyc", ".coverage", ".coverage.*", "coverage.xml", "coverage.out", "cover.out", "coverage.txt", "*.coverprofile",
		"lcov.info", "coverage-final.json", "clover.xml", "junit.xml", ".eslintcache", "*.tsbuildinfo", ".phpunit.result.cache",
	}
)

// IsByproduct reports whether a file is a well-known cache or report.
func IsByproduct(name string) bool {
	dirs := strings.Split(path.Dir(name), "/")
	if slices.ContainsFunc(dirs, func(dir string) bool { return slices.Contains(cacheFolders, dir) }) {
		return true
	}
	// A folder named coverage may be source code, so only reports count in it.
	if i := slices.Index(dirs, "coverage"); i >= 0 && slices.Contains(dirs[i:], "lcov-report") {
		return true
	}
	if dirs[0] == "coverage" && (path.Ext(name) == ".html" || slices.Contains(reportAssets, path.Base(name))) {
		return true
	}
	return slices.ContainsFunc(reportFiles, func(pattern string) bool {
		ok, _ := path.Match(pattern, path.Base(name)) // the patterns are valid
		return ok
	})
}
