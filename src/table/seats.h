#pragma once

#include "table/campaign.h"

namespace fray::table {

struct NewSeat {
  std::string id;
  std::string key;
};

// Throws Refused if the name is taken or the table is full.
NewSeat add_seat(Campaign& campaign, const std::string& name);

// The seat's old key stops working.
std::string renew_key(Campaign& campaign, const std::string& seat);

}  // namespace fray::table
