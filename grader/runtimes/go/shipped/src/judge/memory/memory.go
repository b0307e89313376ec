// Package memory is linked into every solution. Its assembly tells the judge when the system refuses memory.
package memory
