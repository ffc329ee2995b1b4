// Package e2e tests the built nqlab command on the real GoNB kernel and the real
// JupyterLab. The tests with the build tag "browser" also need Chromium.
package e2e
