#include "judge/report/statement.hpp"

#include <fmt/format.h>
#include <md4c-html.h>
#include <sodium.h>

#include "judge/base/url.hpp"
#include "judge/base/words.hpp"

namespace judge::report {
namespace {

constexpr std::uintmax_t kLargestPicture = 4 << 20;

std::string picture_attribute(const std::string& address, const fs::path& folder) {
  static const std::map<std::string, std::string> types{{".png", "png"},   {".jpg", "jpeg"},
                                                        {".jpeg", "jpeg"}, {".gif", "gif"},
                                                        {".webp", "webp"}, {".svg", "svg+xml"}};
  std::error_code error;
  const fs::path file = fs::canonical(folder / base::join(base::parse_target(address).segments, "/"), error);
  const auto type = types.find(base::lower_case(file.extension().string()));
  if (type == types.end() || !file.string().starts_with((fs::canonical(folder) / "").string()) ||
      fs::file_size(file, error) > kLargestPicture) {
    return "";
  }
  const std::string bytes = base::read_file(file);
  std::string encoded(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(encoded.data(), encoded.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  return fmt::format(R"( src="data:image/{};base64,{}")", type->second, encoded.c_str());
}

std::string link_attribute(const std::string& address) {
  const std::string scheme = base::lower_case(address.substr(0, address.find(':') + 1));
  if (scheme != "http:" && scheme != "https:" && scheme != "mailto:") return "";
  return fmt::format(R"( href="{}" rel="noreferrer")", address);
}

// md4c escapes every '<' and '"' of the text, so `tag` followed by `attribute` can only be its own markup.
std::string rewrite_attribute(const std::string& html, const std::string& tag, const std::string& attribute,
                              const std::function<std::string(const std::string&)>& rewrite) {
  const std::string opening = tag + " " + attribute + "=\"";
  std::string rewritten;
  std::size_t done = 0;
  for (std::size_t at = html.find(opening); at != std::string::npos; at = html.find(opening, done)) {
    const std::size_t start = at + opening.size();
    const std::size_t end = html.find('"', start);
    rewritten += html.substr(done, at - done) + tag + rewrite(html.substr(start, end - start));
    done = end + 1;
  }
  return rewritten + html.substr(done);
}

}  // namespace

Html markdown_to_html(std::string_view markdown, const fs::path& folder) {
  std::string made;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* target) {
    static_cast<std::string*>(target)->append(text, size);
  };
  md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &made,
          MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS, 0);
  made = rewrite_attribute(made, "<a", "href", link_attribute);
  return Html::trusted(rewrite_attribute(
      made, "<img", "src", [&](const auto& address) { return picture_attribute(address, folder); }));
}

Html statement_html(const model::Pack& pack) {
  const fs::path file = model::statement_file(pack);
  if (file.empty() || file.extension() == ".pdf") return "";
  const std::string text = model::with_constants(pack, base::read_text(file));
  if (file.extension() == ".md") return markdown_to_html(text, file.parent_path());
  return html("<pre>{}</pre>", text);
}

}  // namespace judge::report
