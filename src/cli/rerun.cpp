#include "cli/lab_command.h"
#include "cli/page.h"
#include "table/json.h"
#include "table/refused.h"

namespace fray::cli {
namespace {

class Rerun final : public LabCommand {
  Help help() const override {
    return {"rerun", "Run again the study in a report that --html wrote", {"fray rerun report.html"}};
  }

  void declare_own(Flags& flags) override { flags.required("FILE", path_, "A report"); }
  bool makes_its_job() const override { return false; }

  void prepare() override try {
    table::read(read_page_data(path_)["job"], {"job"}, job_);
  } catch (const table::Refused& refused) {
    throw InputError(Faults{{path_, 0, refused.what(), "Name a report that --html wrote."}});
  }

  std::string path_;
};

}  // namespace

std::unique_ptr<Command> rerun_command() { return std::make_unique<Rerun>(); }

}  // namespace fray::cli
