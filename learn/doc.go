// Package learn is tabular reinforcement learning. It keeps four things apart:
//
//   - An [Env] takes an action, and answers with a reward and the next state.
//   - An [Agent] chooses actions, ε-greedily, from its [Table] of action values.
//   - A [Rule] changes that table after each step. [QUpdate] is the rule of Q-learning.
//   - A [Trainer] runs episodes, and stops when the values have settled. A [Group] lets several agents take [Turns].
//
// States and actions are numbers from 0. [Problem] and [Keyed] open that to any types.
// [ValueIteration], [PolicyIteration] and [Evaluate] give exact answers, by which a learner can be judged.
//
// To see how Q-learning works, read qlearning.go, agent.go and loop.go, in that order.
package learn
