package wythoff

import "testing"

func TestGoldenFloorIsExactWhereFloatingPointIsNot(t *testing.T) {
	if got := goldenFloor(267914295 - 165580140); got != 165580140 {
		t.Errorf("got %d", got)
	}
}
