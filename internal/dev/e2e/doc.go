// Package e2e tests the built program as people use it: in a real window under Xvfb, and in Chromium.
// A test skips when its tools are missing, unless PATHLAB_REQUIRE_TOOLS is set.
package e2e
