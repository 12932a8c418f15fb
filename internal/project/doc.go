// Package project holds the tests of the project as a whole: which package may import which, and whether the
// commands in the manual work.
package project
