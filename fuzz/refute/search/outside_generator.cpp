#include "refute/search/outside_generator.hpp"

#include "refute/run/watch.hpp"
#include "refute/support/text.hpp"

namespace refute {

Value run_generator(const Trial& trial, std::int64_t size, Context& context) {
  const Executable& generator = trial.generator->executable;
  const std::vector arguments = {std::to_string(context.random.below(INT32_MAX)),
                                 std::to_string(size)};
  const Completed run = run_to_end(generator.program(arguments), "", generous(trial.limits));
  const std::string name = fmt::format("the generator `{} {}`", display(generator.file().path),
                                       fmt::join(arguments, " "));
  if (!run.succeeded())
    fail("{} failed with {}\n{}", name, describe_status(run.status),
         abbreviate(trim(run.errors), 400));
  try {
    return trial.domain().read_text(clean_text(run.output, "its output"), context);
  } catch (const Error& error) {
    fail("{} printed an invalid input: {}", name, error.what());
  }
}

void vet_generator(const Trial& trial) {
  if (!trial.generator || !trial.validator) return;
  constexpr int attempts = 30;
  Context context = trial.domain().new_context(0);
  std::optional<std::string> objection;
  for (int size = 2; size < 2 + attempts; ++size) {
    Value input;
    draw_input(trial, input, context, {size});
    objection = trial.objection_to(input);
    if (!objection) return;
  }
  fail("none of {} inputs from the generator {} is valid; for the last, {}", attempts,
       display(trial.generator->executable.file().path), *objection);
}

bool draw_input(const Trial& trial, Value& input, Context& context, const Plan& plan) {
  if (!trial.generator) return trial.domain().generate(input, context, plan);
  input = run_generator(trial, std::min(plan.size, trial.domain().longest_list()), context);
  return true;
}

}  // namespace refute
