#include "judge/report/statement/parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "judge/base/digest.hpp"
#include "judge/base/files.hpp"
#include "judge/base/words.hpp"

namespace judge::report {
namespace {

constexpr std::uintmax_t kMostPictureBytes = 12 << 20;  // of one statement

}  // namespace

fs::path StatementParts::file(const std::string& name) const {
  std::error_code error;
  const fs::path found = fs::canonical(folder_ / name, error);
  const bool is_below = !error && found.string().starts_with((fs::canonical(folder_) / "").string());
  return is_below && fs::is_regular_file(found) ? found : fs::path();
}

std::string StatementParts::picture_url(const std::string& name) {
  static const std::map<std::string, std::string> types{
      {".png", "image/png"},   {".jpg", "image/jpeg"},    {".jpeg", "image/jpeg"},    {".gif", "image/gif"},
      {".webp", "image/webp"}, {".svg", "image/svg+xml"}, {".pdf", "application/pdf"}};
  for (const char* ending : {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"}) {
    const fs::path found = file(name + ending);
    const auto type = types.find(base::lower_case(found.extension().string()));
    if (type == types.end() || picture_bytes_ + fs::file_size(found) > kMostPictureBytes) continue;
    picture_bytes_ += fs::file_size(found);
    return fmt::format("data:{};base64,{}", type->second, base::base64(base::read_file(found)));
  }
  return {};
}

Html StatementParts::picture(const std::string& name, double share, const Html& description) {
  const std::string url = picture_url(name);
  if (url.empty()) return html(R"(<span class="muted">[The picture {} cannot be shown here.]</span>)", name);
  if (!url.starts_with("data:image/"))
    return html(R"(<a href="{0}" download="{1}.pdf">Download the picture {1}</a>)", url,
                fs::path(name).stem().string());
  const Html width = share > 0 && share <= 1 ? html(R"( width="{}%")", std::lround(share * 100)) : Html();
  return html(R"(<img src="{}" alt="{}"{}>)", url, description.empty() ? Html(name) : description, width);
}

Html StatementParts::next_sample() {
  return placed_ < samples_ ? html(R"(<div class="sample" data-sample="{}"></div>)", placed_++) : Html();
}

Html StatementParts::remaining_samples() {
  Html all;
  while (placed_ < samples_) all += next_sample();
  return all;
}

Html StatementParts::footnote(Html text) {
  footnotes_.push_back(std::move(text));
  return html("<sup>{}</sup>", footnotes_.size());
}

Html StatementParts::footnotes() const {
  Html items;
  for (const Html& text : footnotes_) items += html("<li>{}</li>", text);
  return items.empty() ? items : html(R"(<ol class="footnotes">{}</ol>)", items);
}

bool is_safe_link(const std::string& address) {
  const std::string scheme = base::lower_case(address.substr(0, address.find(':') + 1));
  return scheme == "http:" || scheme == "https:" || scheme == "mailto:";
}

}  // namespace judge::report
