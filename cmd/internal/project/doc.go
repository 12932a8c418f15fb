// Package project holds the tests of the project as a whole: which package may import which, whether the
// manual's commands work, and how solve gets on with shells and bots.
package project
