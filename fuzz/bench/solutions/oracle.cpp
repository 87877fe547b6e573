// The catalog's defense_game oracle as a program.
#include "../../../oracles/defense_game.cpp"

#include "main.hpp"

int main() { answer_stdin(solution); }
