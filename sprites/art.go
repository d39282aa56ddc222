package sprites

import (
	"math"
)

// Art is a drawing that can be rendered at any size. What has a direction faces east.
type Art int

// The drawings.
const (
	NoArt Art = iota
	quarter
	fillet
	Disc
	Bead
	Ring
	Square
	Arrow
	Pointer
	Bubble
	Ripples
	Tuft
	Ripple
	Spikes
	Crag
	Vortex
	Springboard
	Landing
	StartPad
	Flag
	AgentBody
	AgentEyes
	Robot

	IconPlay
	IconPause
	IconStop
	IconStep
	IconReset
	IconFit
	IconHelp
	IconRecord
	IconBrush
	IconSliders
	IconChart
	IconMore
	IconUndo
	IconRedo
	IconOpen
	IconSave
	IconShare
	IconChevron
	IconCheck
	IconClose
	IconPointer
	IconRoute
	IconSwarm
	IconTable
	IconDice
	IconFormation
	artCount
)

// arrowShape holds x and y for each corner in turn.
var arrowShape = []float64{4, 10.6, 12, 10.6, 12, 6.5, 21, 12, 12, 17.5, 12, 13.4, 4, 13.4}

var drawings = [artCount]func(pen){
	NoArt:   func(pen) {},
	quarter: func(p pen) { p.disc(24, 24, 24) },
	fillet: func(p pen) {
		p.MoveTo(0, 0)
		p.DrawArc(24, 24, 24, math.Pi, 1.5*math.Pi)
		p.Fill()
	},
	Disc: func(p pen) { p.disc(12, 12, 12) },
	Bead: func(p pen) {
		p.in(Outline.Fade(0.75)).disc(12, 12, 12)
		p.in(White).disc(12, 12, 9.2)
	},
	Ring:    func(p pen) { p.ring(2.6, 12, 12, 10.6) },
	Square:  func(p pen) { p.box(0, 0, 24, 24, 6) },
	Ripples: func(p pen) { p.ring(1.1, 12, 12, 11.2) },
	Pointer: func(p pen) {
		p.in(Outline).trace(arrowShape)
		p.ClosePath()
		p.stroke(2.4)
		p.in(White).shape(arrowShape...)
	},
	Bubble: drawBubble,
	Arrow:  func(p pen) { p.shape(arrowShape...) },
	Tuft: func(p pen) {
		p.line(1.7, 8.5, 16, 6.5, 11)
		p.line(1.7, 12, 16, 12, 8)
		p.line(1.7, 15.5, 16, 17.5, 11)
	},
	Ripple: func(p pen) {
		p.arc(1.7, 8, 9.5, 4.6, 30, 150)
		p.arc(1.7, 16, 9.5, 4.6, 30, 150)
	},
	Spikes: func(p pen) {
		p.shape(3, 19, 6.5, 10, 10, 19)
		p.shape(8.5, 15, 12, 4.5, 15.5, 15)
		p.shape(14, 19, 17.5, 10, 21, 19)
	},
	Crag:        func(p pen) { p.line(1.7, 4.5, 16, 10, 8, 13.5, 13, 15.5, 10.5, 19.5, 16) },
	Vortex:      drawVortex,
	Springboard: drawSpringboard,
	Landing: func(p pen) {
		for from := 10.0; from < 360; from += 90 {
			p.arc(2.2, 12, 12, 8, from+8, from+62)
		}
		p.disc(12, 12, 2.4)
	},
	StartPad: func(p pen) {
		p.in(Outline).disc(12, 12, 10.5)
		p.in(White).disc(12, 12, 8.7)
		p.in(Outline).disc(12, 12, 4)
	},
	Flag:      drawFlag,
	AgentBody: drawAgentBody,
	AgentEyes: drawAgentEyes,
	Robot:     drawRobot,

	IconPlay:      iconPlay,
	IconStop:      iconStop,
	IconPause:     iconPause,
	IconStep:      iconStep,
	IconReset:     iconReset,
	IconFit:       iconFit,
	IconHelp:      iconHelp,
	IconRecord:    iconRecord,
	IconBrush:     iconBrush,
	IconSliders:   iconSliders,
	IconChart:     iconChart,
	IconMore:      iconMore,
	IconUndo:      iconUndo,
	IconRedo:      iconRedo,
	IconOpen:      iconOpen,
	IconSave:      iconSave,
	IconShare:     iconShare,
	IconChevron:   iconChevron,
	IconCheck:     iconCheck,
	IconClose:     iconClose,
	IconPointer:   iconPointer,
	IconRoute:     iconRoute,
	IconSwarm:     iconSwarm,
	IconTable:     iconTable,
	IconDice:      iconDice,
	IconFormation: iconFormation,
}

func drawVortex(p pen) {
	p.in(Teleport.Mix(Outline, 0.45)).disc(12, 12, 11.5)
	p.in(Teleport).disc(12, 12, 10)
	p.in(White)
	for arm := range 2 {
		p.NewSubPath()
		for t := 0.0; t <= 1; t += 1.0 / 24 {
			sin, cos := math.Sincos(math.Pi * (float64(arm) + 1.35*t))
			p.LineTo(12+7.4*t*cos, 12+7.4*t*sin)
		}
		p.stroke(1.8)
	}
}

func drawSpringboard(p pen) {
	p.in(Jump.Mix(Outline, 0.45)).disc(12, 12, 11.5)
	p.in(Jump).disc(12, 12, 10)
	p.in(White).line(2.2, 7, 7.5, 11, 12, 7, 16.5)
	p.line(2.2, 13, 7.5, 17, 12, 13, 16.5)
}

func drawFlag(p pen) {
	p.in(Outline.Fade(0.35)).DrawEllipse(8, 21.3, 5.5, 2)
	p.Fill()
	cloth := []float64{8, 2.5, 21.5, 7.8, 8, 13.2}
	p.in(Outline).line(2.6, cloth...)
	p.in(White).shape(cloth...)
	p.in(Outline).line(2.2, 7.4, 2, 7.4, 21)
}

func drawAgentBody(p pen) {
	p.in(Outline.Fade(0.3)).DrawEllipse(12, 21.2, 8.5, 2.6)
	p.Fill()
	p.in(Outline).box(1.8, 1.5, 20.4, 20, 9)
	p.in(0xCFCFCFFF).box(3.3, 3, 17.4, 17, 7.6)
	p.in(White).box(3.3, 3, 17.4, 14.6, 7.2)
}

func drawAgentEyes(p pen) {
	for _, x := range []float64{8.6, 15.4} {
		p.in(Outline).DrawEllipse(x, 11, 1.9, 2.8)
		p.Fill()
		p.in(White).disc(x+0.5, 9.9, 0.8)
	}
}

func drawRobot(p pen) {
	p.in(Outline).box(7, 1.2, 10, 4.5, 1.6)
	p.box(7, 18.3, 10, 4.5, 1.6)
	p.disc(12, 12, 9)
	p.in(White).disc(12, 12, 7.6)
	p.in(Outline).shape(9.5, 7.8, 18, 12, 9.5, 16.2, 11.6, 12)
}

func drawBubble(p pen) {
	p.in(Outline).disc(13, 10.5, 10.4)
	p.shape(4, 14, 1.5, 23.5, 12, 19.5)
	p.in(White).disc(13, 10.5, 8.8)
	p.shape(5.6, 14, 3.8, 20.8, 12, 17.8)
	p.in(Route.Mix(Outline, 0.2)).line(2.8, 13, 5.5, 13, 11)
	p.disc(13, 15.2, 1.6)
}
