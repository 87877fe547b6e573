#include "refute/run/answers.hpp"

#include "tests/unit/support.hpp"

namespace refute::testing {
namespace {

struct Pairing {
  std::string statements;
  std::string expected;
  std::string actual;
  bool match;
};

TEST(Answers, AreComparedAsTheSpecSays) {
  const std::vector<Pairing> pairings = {
      {"", "1 2\n3\n", "1  2 \r\n3", true},
      {"", "1 2\n", "1 2 3\n", false},
      {"", "1\n", "1.0\n", false},
      {"compare exact", "1\n", "1", false},
      {"compare unordered", "1 2\n3\n", "3\r\n1  2", true},
      {"compare unordered", "1 2\n3\n", "3\n2 1\n", false},
      {"compare within 1e-3", "x 1000 0.001", "x 1000.9 0.002", true},
      {"compare within 1e-3", "1000", "1002", false},
      {"compare within 1e-3", "1", "nan", false},
      {"returns int", "5", "5.0", true},
      {"returns int", "9007199254740993", "9007199254740992", false},
      {"returns int", "1", "true", false},
      {"returns int", "1", "\"1\"", false},
      {"returns int", "0", "undefined", false},
      {"returns bool", "true", "1", true},
      {"returns real", "0.3333333", "0.33333333333", true},
      {"returns real", "0.5", "0.51", false},
      {"returns list(list(int))\ncompare unordered", "[[1,2],[3]]", "[[3],[1,2]]", true},
      {"returns list(list(int))\ncompare unordered", "[[1,2],[3]]", "[[3],[2,1]]", false},
      {"returns list(int)\ncompare unordered", "[1,1,2]", "[1,2,2]", false},
      {"returns string", "\"a b\"", "\"a  b\"", false},
      {"returns string\ncompare tokens", "\"a b\"", "\"a  b\"", true},
  };
  for (const Pairing& pairing : pairings) {
    EXPECT_EQ(
        answers_match(parse_spec(pairing.statements, "t.spec"), pairing.expected, pairing.actual),
        pairing.match)
        << pairing.statements << ": " << pairing.expected << " and " << pairing.actual;
  }
}

TEST(Answers, ShowTheirFirstDifference) {
  EXPECT_EQ(first_difference(parse_spec("", "t.spec"), "1\n2\n3\n", "1\n2\n4\n"),
            "line 3: expected 3, got 4");
  EXPECT_EQ(first_difference(parse_spec("returns list(int)", "t.spec"), "[1,2,3]", "[1,2]"),
            "item 2: expected 3, got nothing");
}

}  // namespace
}  // namespace refute::testing
