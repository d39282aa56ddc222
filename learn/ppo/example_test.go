package ppo_test

import (
	"fmt"
	"log"

	"pathlab/learn/neural"
	"pathlab/learn/ppo"
)

// levers is one agent in front of three levers, of which the last pays.
type levers struct{ reward float32 }

func (*levers) Shape() ppo.Shape { return ppo.Shape{Agents: 1, Actions: 3, Features: 1} }

func (l *levers) Current() ppo.Outcome {
	return ppo.Outcome{Observations: []float32{1}, Rewards: []float32{l.reward}, Statuses: []ppo.Status{ppo.Running}}
}

func (l *levers) Step(actions []int) { l.reward = []float32{0, 0, 1}[actions[0]] }

// An agent learns which lever pays.
func Example() {
	config := ppo.DefaultConfig()
	config.Discount = 0 // a pull changes nothing that comes later
	learner, err := ppo.New(config, &levers{})
	if err != nil {
		log.Fatal(err)
	}
	for range config.Iterations {
		learner.Iterate(nil)
	}
	logits := learner.Actor().NewPass().Forward([]float32{1})
	probabilities := make([]float32, 3)
	neural.Softmax(probabilities, logits[:3])
	fmt.Printf("%.1f\n", probabilities)
	// Output: [0.0 0.0 1.0]
}
