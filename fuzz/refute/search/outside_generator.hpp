#pragma once

#include "refute/search/trial.hpp"

namespace refute {

/// Runs the spec's `generator SEED SIZE`. Throws an Error if it fails or prints an invalid input.
Value run_generator(const Trial& trial, std::int64_t size, Context& context);

/// One input from the spec's generator program if it has one, and otherwise from the spec itself.
bool draw_input(const Trial& trial, Value& input, Context& context, const Plan& plan);

/// Throws an Error if the validator rejects all that the generator makes.
void vet_generator(const Trial& trial);

}  // namespace refute
