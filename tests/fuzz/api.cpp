// Sends any bytes to any route of a campaign in mid-fight, as the GM or a player, with no socket.
// An input is "METHOD PATH|BODY", in which ~ is the campaign's path and $ starts the mark of an id.

#include <boost/algorithm/string/replace.hpp>
#include <cstdio>
#include <cstdlib>

#include "games/games.h"
#include "support/folder.h"
#include "table/edit.h"
#include "table/harness/offline.h"
#include "table/library.h"
#include "table/seats.h"
#include "table/view.h"

namespace {

using namespace fray;

// Random bytes would take days to find a route, so the mutator now and then starts from one of these.
constexpr std::array examples{
    R"(POST ~/commands/act|{"id":"x","fighter":"$f","picks":{"action":"attack","target":"$h"},"overrule":true})",
    R"(POST ~/commands/act|{"id":"x","picks":{"action":"move","target":"$f","square":"1,2"},"secret":true})",
    R"(POST ~/commands/advance|{"id":"x"})",
    R"(POST ~/commands/answer|{"id":"x","question":"q","faces":[1],"option":0,"result":1})",
    R"(POST ~/commands/amend|{"id":"x","action":"$a","force":[{"line":"$l","result":5,"faces":[2]}],"remove":false})",
    R"(POST ~/commands/undo|{"id":"x","action":"$a"})",
    R"(POST ~/commands/start-fight|{"id":"x","plan":{"keys":{"distance":30},"groups":[{"character":"$h","hidden":true}]}})",
    R"(POST ~/commands/add-fighters|{"id":"x","group":{"creature":"rat","count":2,"square":{"x":1,"y":2}}})",
    R"(POST ~/commands/save-character|{"id":"x","character":"$h","revision":"$r","picks":{"name":"E"},"party":false})",
    R"(POST ~/commands/save-character|{"id":"x","toml":"game = 'domain'\npacks = ['a']","profile":{"alias":"a"}})",
    R"(POST ~/commands/save-pack|{"id":"x","name":"P","entries":{"creature":{"rat":{"health":3}}}})",
    R"(POST ~/commands/say|{"id":"x","text":"4d6kh3+1 hi","roll":true,"faces":[1,2,3,4],"to":["$s"]})",
    R"(POST ~/commands/set-fog|{"id":"x","map":"$m","tiles":[0,3],"fogged":true})",
    R"(POST ~/commands/remove|{"id":"x","kind":"character","item":"$h"})",
    R"(POST ~/draft?as=$s|{"fighter":"$h","picks":{"target":["$f"],"n":1},"before":"$a"})",
    R"(POST ~/builder|{"character":"$h","picks":{"strength":3}})",
    R"(PUT ~/maps/$m/tiles|{"tiles":[{"index":0,"image":"data:image/png;base64,iVBORw0KGgo="}]})",
    R"(GET ~/log?before=$l&as=screen|)",
    R"(GET ~/characters/$h/toml|)",
    R"(POST /api/sharing|{"public_url":"https://a.example:8/"})",
    R"(POST /api/import|{"fray_campaign":1,"game":"domain","head":1}
{"document":{"key":"stage/","after":"{\"fight\":true,\"unfinished\":[{}]}"}}
{"document":{"key":"saved/scene","after":"{\"part\":{\"round\":1,\"state\":{}}}"}}
{"line":{"line":{"id":"a.b"}}}
{"end":true})",
    R"(HELLO|{"key":"$k","as":"$s"})",
    R"(HOST /|[::1]:80)",
    R"(ORIGIN /|http://localhost:80)",
};

class Bench final : public test::Offline, public server::Socket {
 public:
  void send(std::string) override {}
  void close() override {}

  void feed(std::string text, unsigned choice) {
    table::Database& database = app_.folder().database();
    if (!sample_) prepare(database);
    // Each input meets the same campaigns.
    const table::Database::Transaction never_committed(database);
    const Sample& sample = sample_->at(choice / 2 % sample_->size());
    for (const auto& [mark, id] : sample.ids) boost::replace_all(text, mark, id);
    const std::string line = text.substr(0, text.find('|'));
    const std::string body = text.substr(std::min(text.size(), line.size() + 1));
    const std::string method = line.substr(0, line.find(' '));
    const std::string target = line.substr(std::min(line.size(), method.size() + 1));
    if (method == "HELLO") {
      app_.watch(sample.ids.at("$c"), std::shared_ptr<Socket>(std::shared_ptr<Socket>(), this), body);
    } else {
      check(ask(app_, {method == "HOST" || method == "ORIGIN" ? "GET" : method, target,
                       method == "HOST" ? body : "localhost", method == "ORIGIN" ? body : "",
                       "Bearer " + (choice % 2 == 0 ? app_.gm_key() : sample.key), "", false, body}));
    }
    for (const table::CampaignCard& card : app_.store().campaigns()) app_.close(card.id);
  }

 private:
  struct Sample {
    std::map<std::string, std::string> ids;
    std::string key;
    std::shared_ptr<const Game> game;  // Kept compiled.
  };

  void prepare(table::Database& database) {
    sample_.emplace();
    for (const GameModule& game : all_games()) {
      const std::string id = table::create_campaign(database, app_.rulebooks(), "Fuzz", game.id, true);
      table::Campaign campaign(database, app_.rulebooks(), id);
      const table::Seat gm = campaign.gm();
      const table::NewSeat seat = table::add_seat(campaign, "Ann");
      const table::View view = table::view_for(campaign, gm, {});
      const std::string hero = view.characters.at(0).id;
      table::run_command(campaign, gm, "give-character",
                         R"({"id": "1", "character": ")" + hero + R"(", "seat": ")" + seat.id + "\"}");
      const auto map =
          table::run_command(campaign, gm, "add-map", R"({"id": "2", "name": "M", "columns": 9, "rows": 9})")
              .made;
      sample_->push_back({{{"$c", id},
                           {"~", "/api/campaigns/" + id},
                           {"$k", seat.key},
                           {"$l", table::log_for(campaign, gm, {}).lines.at(view.characters.size() + 1).id},
                           {"$f", campaign.figure(campaign.scene().awaited().at(0)).id},
                           {"$h", hero},
                           {"$r", view.characters[0].revision},
                           {"$a", view.history->undo->id},
                           {"$s", seat.id},
                           {"$m", *map}},
                          seat.key,
                          campaign.rulebook().game});
    }
  }

  static void check(const server::Response& response) {
    if (response.status < 500) return;
    std::fputs(response.body.c_str(), stderr);
    std::abort();
  }

  test::Folder folder_;
  server::App app_{{folder_.path, all_games()}, *this};
  std::optional<std::vector<Sample>> sample_;
};

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  if (seed % 50 != 0) return LLVMFuzzerMutate(data, size, most);
  const std::string example =
      static_cast<char>(seed >> 20) + std::string(examples.at(seed / 50 % examples.size()));
  return example.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Bench bench;
  if (size > 0) bench.feed({reinterpret_cast<const char*>(data) + 1, size - 1}, data[0]);
  return 0;
}
