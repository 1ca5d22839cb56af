#include "sandbox/trusted_process.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>

#include "sandbox/syscall.hpp"

namespace sandbox {
namespace {

namespace bp = boost::process::v2;

// In place of posix::bind_fd, whose on_setup in Boost 1.81 lacks its return statement.
struct Descriptors {
  bp::error_code on_setup(bp::posix::default_launcher& launcher, const bp::filesystem::path&,
                          const char* const*) const {
    launcher.fd_whitelist.push_back(target);
    return {};
  }
  bp::error_code on_exec_setup(bp::posix::default_launcher&, const bp::filesystem::path&,
                               const char* const*) const {
    const int copy = ::fcntl(descriptor, F_DUPFD_CLOEXEC, target + 3);
    const int null = ::open("/dev/null", O_RDWR);
    for (int standard = 0; standard <= 2; ++standard) ::dup2(null, standard);
    return ::dup2(copy, target) < 0 ? bp::error_code(errno, bp::system_category()) : bp::error_code();
  }
  int descriptor;
  int target;
};

}  // namespace

struct TrustedProcess::State {
  State(const std::vector<std::string>& command, Descriptors descriptors)
      : process(context, command.front(), std::vector(command.begin() + 1, command.end()), descriptors) {}
  boost::asio::io_context context;
  bp::process process;
};

TrustedProcess::TrustedProcess(const std::vector<std::string>& command, int descriptor, int target) {
  // The program is checked first, because after a failed exec Boost's child calls exit(), which would flush
  // this process's buffers a second time.
  must(::access(command.front().c_str(), X_OK), "start", command.front());
  try {
    state_ = std::make_unique<State>(command, Descriptors{descriptor, target});
  } catch (const bp::system_error& error) {
    throw Error("cannot start " + command.front() + ": " + error.code().message());
  }
}

TrustedProcess::~TrustedProcess() = default;

std::optional<int> TrustedProcess::wait(std::chrono::milliseconds timeout) {
  const auto status = std::make_shared<std::optional<int>>();
  state_->process.async_wait([status](bp::error_code error, int code) {
    if (!error) *status = code;
  });
  state_->context.run_for(timeout);
  return *status;
}

std::optional<std::string> trusted_output(const std::vector<std::string>& command) {
  Pipe output;
  TrustedProcess process(command, output.writer.get(), STDOUT_FILENO);
  if (process.wait(std::chrono::seconds(10)) != 0) return std::nullopt;
  ::fcntl(output.reader.get(), F_SETFL, O_NONBLOCK);
  std::array<char, 4096> text{};
  return std::string(text.data(), std::max<ssize_t>(read_some(output.reader.get(), text), 0));
}

}  // namespace sandbox
