package sprites

const iconWeight = 1.9

func iconPlay(p pen) { p.shape(7, 4, 20, 12, 7, 20) }

func iconStop(p pen) { p.box(5.5, 5.5, 13, 13, 2.5) }

func iconPause(p pen) {
	p.box(6, 4.5, 4.2, 15, 1.2)
	p.box(13.8, 4.5, 4.2, 15, 1.2)
}

func iconStep(p pen) {
	p.shape(5, 5, 15.5, 12, 5, 19)
	p.box(16.3, 5, 2.8, 14, 1)
}

func iconReset(p pen) {
	p.arc(iconWeight, 12, 12, 7.5, -150, 160)
	p.line(iconWeight, 4.6, 3.8, 4.9, 8.9, 10, 8.6)
}

func iconFit(p pen) {
	p.line(iconWeight, 4, 9, 4, 4, 9, 4)
	p.line(iconWeight, 15, 4, 20, 4, 20, 9)
	p.line(iconWeight, 20, 15, 20, 20, 15, 20)
	p.line(iconWeight, 9, 20, 4, 20, 4, 15)
}

func iconHelp(p pen) {
	p.ring(iconWeight, 12, 12, 9.3)
	p.arc(iconWeight, 12, 9.7, 2.8, -170, 80)
	p.line(iconWeight, 12.3, 12.5, 12, 13.6)
	p.disc(12, 16.8, 1.2)
}

func iconUndo(p pen) {
	p.line(iconWeight, 8.5, 4.5, 4, 9, 8.5, 13.5)
	p.line(iconWeight, 4, 9, 14.5, 9)
	p.arc(iconWeight, 14.5, 14.2, 5.2, -90, 90)
	p.line(iconWeight, 14.5, 19.4, 10, 19.4)
}

func iconRedo(p pen) {
	p.ScaleAbout(-1, 1, 12, 12)
	iconUndo(p)
}

func iconOpen(p pen) {
	p.line(iconWeight, 3.5, 5.5, 9.5, 5.5, 11.8, 8.2, 20.5, 8.2, 20.5, 19, 3.5, 19, 3.5, 5.5)
}

func iconSave(p pen) {
	p.line(iconWeight, 12, 3.5, 12, 14.5)
	p.line(iconWeight, 7.5, 10.3, 12, 14.8, 16.5, 10.3)
	p.line(iconWeight, 4, 15, 4, 20, 20, 20, 20, 15)
}

func iconShare(p pen) {
	p.line(iconWeight, 17.5, 5.5, 6, 12, 17.5, 18.5)
	p.disc(17.5, 5.5, 3)
	p.disc(6, 12, 3)
	p.disc(17.5, 18.5, 3)
}

func iconChevron(p pen) { p.line(2.4, 6.5, 9.5, 12, 15, 17.5, 9.5) }
func iconCheck(p pen)   { p.line(2.6, 5, 12.5, 10, 17.5, 19, 7) }

func iconClose(p pen) {
	p.line(iconWeight, 6, 6, 18, 18)
	p.line(iconWeight, 18, 6, 6, 18)
}

func iconPointer(p pen) {
	p.shape(6, 3, 19.5, 13.5, 13.6, 14.4, 16.4, 20.4, 13.8, 21.6, 11, 15.6, 6.6, 19.6)
}

func iconRoute(p pen) {
	p.line(iconWeight, 5, 18.5, 12, 18.5, 12, 5.5, 19, 5.5)
	p.disc(5, 18.5, 3)
	p.disc(19, 5.5, 3)
}

func iconSwarm(p pen) {
	for _, at := range []Point{Pt(5, 7), Pt(13, 4.5), Pt(20, 9.5), Pt(11.5, 12.5), Pt(4.8, 17.5), Pt(17, 19)} {
		p.disc(at.X, at.Y, 2.4)
	}
}

func iconTable(p pen) {
	p.frame(3.5, 3.5, 17, 17, 3)
	p.line(iconWeight, 12, 3.5, 12, 20.5)
	p.line(iconWeight, 3.5, 12, 20.5, 12)
	p.box(12, 3.5, 8.5, 8.5, 2)
}

func iconDice(p pen) {
	p.frame(3.5, 3.5, 17, 17, 4)
	for _, at := range []float64{8, 12, 16} {
		p.disc(at, at, 1.6)
	}
}

func iconFormation(p pen) {
	p.line(1.4, 5.5, 5.5, 19, 12, 5.5, 18.5, 5.5, 5.5)
	p.disc(5.5, 5.5, 3.2)
	p.disc(19, 12, 3.2)
	p.disc(5.5, 18.5, 3.2)
}

func iconRecord(p pen) {
	p.ring(iconWeight, 12, 12, 9.3)
	p.disc(12, 12, 5)
}

func iconBrush(p pen) {
	p.line(iconWeight, 4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20)
	p.line(iconWeight, 13.5, 6.5, 17.5, 10.5)
}

func iconSliders(p pen) {
	for i, knob := range []float64{15, 8, 17} {
		y := 5.5 + 6.5*float64(i)
		p.line(iconWeight, 3.5, y, 20.5, y)
		p.disc(knob, y, 2.7)
	}
}

func iconChart(p pen) {
	p.box(4, 12, 4, 8, 1)
	p.box(10, 4, 4, 16, 1)
	p.box(16, 8.5, 4, 11.5, 1)
}

func iconMore(p pen) {
	for _, x := range []float64{5, 12, 19} {
		p.disc(x, 12, 2.1)
	}
}
