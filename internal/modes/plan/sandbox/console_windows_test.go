package sandbox

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestTheChildIsStartedWithoutAConsole(t *testing.T) {
	h, err := startHost(Limits{})
	if err != nil {
		t.Fatal(err)
	}
	h.kill()
	h.wait()
	if attributes := h.(*process).cmd.SysProcAttr; attributes.CreationFlags&windows.CREATE_NO_WINDOW == 0 {
		t.Errorf("%+v", attributes)
	}
}
