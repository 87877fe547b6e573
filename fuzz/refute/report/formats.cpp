#include "refute/report/formats.hpp"

#include <fcntl.h>

#include <array>
#include <cstring>

namespace refute {

std::string junit_report(const Report& report, const Settings& settings);
std::string sarif_report(const Report& report, const Settings& settings);
std::string html_report(const Report& report, const Settings& settings);

namespace {

// In the order of writing. The page comes last, since it builds and runs solvers.
constexpr std::array known_formats = {
    ReportFormat{"junit", "Write the result as JUnit XML", junit_report},
    ReportFormat{"sarif", "Write the findings as SARIF 2.1.0", sarif_report},
    ReportFormat{"html", "Write the result as one self-contained page", html_report},
};

void write_report_file(const Path& path, std::string_view text) {
  std::error_code missing;
  const auto status = std::filesystem::symlink_status(path, missing);
  if (missing || std::filesystem::is_regular_file(status)) {
    write_atomically(path, text);
    return;
  }
  // A rename would replace the link, pipe or device itself.
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), text))
    fail("cannot write {}: {}", display(path), std::strerror(errno));
}

}  // namespace

std::span<const ReportFormat> report_formats() { return known_formats; }

void write_report_files(const ReportFiles& files, const Settings& settings, Report& report) {
  for (const ReportFormat& format : report_formats()) {
    const auto file = files.find(format.name);
    if (file == files.end()) continue;
    try {
      write_report_file(file->second, format.render(report, settings));
    } catch (const std::exception& error) {
      report.errors.push_back(fmt::format("--{}: {}", format.name, error.what()));
    }
  }
}

}  // namespace refute
