#include "table/archive.h"

#include <fmt/core.h>

#include "table/images.h"
#include "table/json.h"
#include "table/tokens.h"
#include "table/view.h"

namespace fray::table {
namespace {

constexpr int format_version = 1;

struct Heading {
  int fray_campaign = format_version;
  std::string game;
  std::int64_t head = 0;
};
BOOST_DESCRIBE_STRUCT(Heading, (), (fray_campaign, game, head))

// Each later line holds one of these. The last tells a whole file from one that was cut short.
struct Record {
  std::optional<Change> document;
  std::optional<Action> action;
  std::optional<StoredLine> line;
  std::optional<Image> image;
  std::optional<bool> end;
};
BOOST_DESCRIBE_STRUCT(Record, (), (document, action, line, image, end))

std::string_view next_line(std::string_view& file) {
  const std::string_view line = file.substr(0, file.find('\n'));
  file.remove_prefix(std::min(line.size() + 1, file.size()));
  return line;
}

Heading read_heading(std::string_view line) {
  const bool plausible = line.size() < 1'000 && line.find("\"fray_campaign\"") != std::string_view::npos;
  if (!plausible) throw Refused(Code::bad_input, "This is not a campaign that Fray exported.");
  // A newer heading may have members that this version does not know.
  const Json json = parse_json(line);
  if (json.is_object() && json.contains("fray_campaign") && json["fray_campaign"] > format_version) {
    throw Refused(Code::bad_input, "This campaign was exported by a newer Fray. Update Fray to import it.");
  }
  return decode<Heading>(line);
}

// Gives the number of actions.
std::int64_t store_records(Store& store, std::string_view file) {
  std::int64_t actions = 0;
  for (int number = 2; !file.empty(); ++number) {
    try {
      Record record = decode<Record>(next_line(file));
      if (record.end) return actions;
      if (record.document) store.write(*record.document);
      if (record.action) store.put_action(++actions, *record.action);
      if (record.line) store.add_line(*record.line);
      if (!record.image) continue;
      record.image->bytes = from_base64(record.image->bytes).value_or("");
      media_type_of(record.image->bytes);
      store.put_image(*record.image);
    } catch (const Refused& refused) {
      if (file.empty()) break;
      throw Refused(Code::bad_input,
                    fmt::format("Line {} of the file is damaged. {}", number, refused.what()));
    }
  }
  throw Refused(Code::bad_input, "The file was cut short. Export or copy it again.");
}

}  // namespace

std::string export_campaign(Database& database, const std::string& id) {
  const Database::Transaction one_moment(database);
  Store store(database, id);
  const Heading heading{.game = store.game(), .head = store.head()};
  if (heading.game.empty()) throw Documents::missing("campaign");
  std::string file = encode(heading) + "\n";
  const auto add = [&](const Record& record) { file += encode(record) + "\n"; };
  store.each_document([&](const Change& document) { add({.document = document}); });
  for (std::int64_t number = 1; auto action = store.action(number); ++number) add({.action = action});
  store.each_line([&](StoredLine line) { add({.line = std::move(line)}); });
  store.each_image([&](Image image) {
    image.bytes = to_base64(image.bytes);
    add({.image = std::move(image)});
  });
  add({.end = true});
  return file;
}

std::string import_campaign(Database& database, Rulebooks& rulebooks, std::string_view file) {
  const Heading heading = read_heading(next_line(file));
  Database::Transaction transaction(database);
  Store store(database, random_id());
  store.create(find_game(rulebooks.games(), heading.game).id);
  store.set_head(std::clamp<std::int64_t>(heading.head, 0, store_records(store, file)));

  Campaign campaign(database, rulebooks, store.campaign());
  // These throw if a pack that it needs is missing, or a document is damaged.
  const Rulebook needed = rulebooks.get(campaign.module, setup_of(campaign.documents, Packs::all));
  store.rename(view_for(campaign, campaign.gm(), {}).campaign.name);
  transaction.commit();
  return store.campaign();
}

}  // namespace fray::table
