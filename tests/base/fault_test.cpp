// Whose fault it is when a file cannot be read.
#include <gmock/gmock.h>

#include "judge/base/error.hpp"
#include "judge/base/files.hpp"

namespace judge::base {
namespace {

struct OwnersFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

TEST(Blaming, AWrongPathIsTheOwnersFault) {
  for (const int code : {ENOENT, ENOTDIR, EISDIR, EACCES, ELOOP, ENAMETOOLONG}) {
    EXPECT_THAT([&] { blaming<OwnersFault>([&] { throw FileError("a.txt", code); }); },
                testing::ThrowsMessage<OwnersFault>(
                    testing::AllOf(testing::HasSubstr("a.txt"), testing::HasSubstr(std::strerror(code)))));
  }
}

TEST(Blaming, AFailingMachineStaysTheHostsFault) {
  for (const int code : {EIO, EMFILE, ENFILE, ENOMEM, ENOSPC})
    EXPECT_THROW(blaming<OwnersFault>([&] { throw FileError("a.txt", code); }), HostError) << code;
}

TEST(Blaming, TheStandardLibrarysErrorsAreSortedAlike) {
  const auto fail_with = [](std::errc code) {
    blaming<OwnersFault>([&] { throw fs::filesystem_error("listing", "a", std::make_error_code(code)); });
  };
  EXPECT_THROW(fail_with(std::errc::permission_denied), OwnersFault);
  EXPECT_THROW(fail_with(std::errc::io_error), HostError);
}

TEST(Blaming, ValuesAndOtherErrorsPassThrough) {
  EXPECT_EQ(blaming<OwnersFault>([] { return 7; }), 7);
  EXPECT_THROW(blaming<OwnersFault>([] { throw UserError("wrong"); }), UserError);
  EXPECT_THROW(blaming<OwnersFault>([] { throw HostError("full"); }), HostError);
}

TEST(UserFile, AWrongPathIsAUserError) {
  const TempDir temp;
  write_file(temp.path() / "file", "abcdef");
  fs::create_symlink("loop", temp.path() / "loop");
  EXPECT_EQ(read_user_file(temp.path() / "file"), "abcdef");
  EXPECT_EQ(read_user_file(temp.path() / "file", 2), "ab");
  for (const std::string& name : Words{"absent", "file/below", ".", "loop", std::string(300, 'n')})
    EXPECT_THROW(read_user_file(temp.path() / name), UserError) << name;
  EXPECT_THROW(read_file(temp.path() / "absent"), HostError);
}

// Nothing is mapped at address 0, so reading this file from its start fails with EIO, even for root.
TEST(UserFile, AnInputErrorIsAHostError) { EXPECT_THROW(read_user_file("/proc/self/mem"), HostError); }

}  // namespace
}  // namespace judge::base
