// NVTX's C++ interface, over its C one.
#ifndef NVTX3_CPP_DEFINITIONS_V1_0
// CCCL looks for this macro to learn whether NVTX's C++ interface is present.
#define NVTX3_CPP_DEFINITIONS_V1_0

#include "nvToolsExt.h"

#include <string>

namespace nvtx3 {
inline namespace v1 {

class domain {
public:
  struct global {};

  /// Returns the domain whose name is `Tag::name`.
  template <class Tag = global> static const domain &get() noexcept {
    static const domain instance(create(static_cast<Tag *>(nullptr)));
    return instance;
  }
  domain(const domain &) = delete;
  domain &operator=(const domain &) = delete;
  operator nvtxDomainHandle_t() const noexcept { return handle; }

private:
  explicit domain(nvtxDomainHandle_t created) noexcept : handle(created) {}
  static nvtxDomainHandle_t create(global *) noexcept { return nullptr; }
  template <class Tag> static nvtxDomainHandle_t create(Tag *) noexcept { return named(Tag::name); }
  static nvtxDomainHandle_t named(const char *name) noexcept { return nvtxDomainCreateA(name); }
  static nvtxDomainHandle_t named(const wchar_t *name) noexcept { return nvtxDomainCreateW(name); }

  nvtxDomainHandle_t handle;
};

// The attributes of an event

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t r, uint8_t g, uint8_t b) noexcept : red(r), green(g), blue(b) {}
  uint8_t red, green, blue;
};

struct argb final : rgb {
  constexpr argb(uint8_t a, uint8_t r, uint8_t g, uint8_t b) noexcept : rgb(r, g, b), alpha(a) {}
  uint8_t alpha;
};

class color {
public:
  using value_type = uint32_t;
  constexpr explicit color(uint32_t packed) noexcept : value(packed) {}
  constexpr color(argb c) noexcept
      : value(((c.alpha * 256U + c.red) * 256U + c.green) * 256U + c.blue) {}
  constexpr color(rgb c) noexcept : color(argb(255, c.red, c.green, c.blue)) {}
  constexpr uint32_t get_value() const noexcept { return value; }
  constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }

private:
  uint32_t value;
};

class category {
public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t id) noexcept : number(id) {}
  constexpr uint32_t get_id() const noexcept { return number; }

private:
  uint32_t number;
};

template <class Domain = domain::global> class named_category_in final : public category {
public:
  template <class Tag> static const named_category_in &get() noexcept {
    static const named_category_in instance(Tag::id, Tag::name);
    return instance;
  }
  named_category_in(uint32_t id, const char *name) noexcept : category(id) {
    nvtxDomainNameCategoryA(domain::get<Domain>(), id, name);
  }
  named_category_in(uint32_t id, const wchar_t *name) noexcept : category(id) {
    nvtxDomainNameCategoryW(domain::get<Domain>(), id, name);
  }
};
using named_category = named_category_in<>;

template <class Domain = domain::global> class registered_string_in {
public:
  template <class Tag> static const registered_string_in &get() noexcept {
    static const registered_string_in instance(Tag::message);
    return instance;
  }
  explicit registered_string_in(const char *text) noexcept
      : handle(nvtxDomainRegisterStringA(domain::get<Domain>(), text)) {}
  explicit registered_string_in(const wchar_t *text) noexcept
      : handle(nvtxDomainRegisterStringW(domain::get<Domain>(), text)) {}
  template <class Character>
  explicit registered_string_in(const std::basic_string<Character> &text) noexcept
      : registered_string_in(text.c_str()) {}
  nvtxStringHandle_t get_handle() const noexcept { return handle; }

private:
  nvtxStringHandle_t handle;
};
using registered_string = registered_string_in<>;

namespace detail {
/// A C union, and the enumerator that says which member it holds.
template <class Type, class Union> class Tagged {
public:
  using value_type = Union;
  constexpr Tagged(Type held, const Union &given) noexcept : type(held), value(given) {}
  constexpr Union get_value() const noexcept { return value; }
  constexpr Type get_type() const noexcept { return type; }

protected:
  template <class T> Tagged(Type held, T Union::*member, T given) noexcept : type(held), value() {
    value.*member = given;
  }

private:
  Type type;
  Union value;
};
} // namespace detail

/// A message points to its text, and does not copy it.
struct message : detail::Tagged<nvtxMessageType_t, nvtxMessageValue_t> {
  using Tagged::Tagged;
  message(const char *text) noexcept : Tagged(NVTX_MESSAGE_TYPE_ASCII, &value_type::ascii, text) {}
  message(const wchar_t *text) noexcept
      : Tagged(NVTX_MESSAGE_TYPE_UNICODE, &value_type::unicode, text) {}
  message(nvtxStringHandle_t text) noexcept
      : Tagged(NVTX_MESSAGE_TYPE_REGISTERED, &value_type::registered, text) {}
  template <class Domain>
  message(const registered_string_in<Domain> &text) noexcept : message(text.get_handle()) {}
  template <class Character>
  message(const std::basic_string<Character> &text) noexcept : message(text.c_str()) {}
  template <class Character> message(std::basic_string<Character> &&) = delete;
};

struct payload : detail::Tagged<nvtxPayloadType_t, nvtxEventAttributes_t::payload_t> {
  using Tagged::Tagged;
#define CUCC_NVTX_PAYLOAD(Number, TYPE, member)                                                    \
  explicit payload(Number number) noexcept                                                         \
      : Tagged(NVTX_PAYLOAD_TYPE_##TYPE, &value_type::member, number) {}
  CUCC_NVTX_PAYLOAD(int32_t, INT32, iValue)
  CUCC_NVTX_PAYLOAD(int64_t, INT64, llValue)
  CUCC_NVTX_PAYLOAD(uint32_t, UNSIGNED_INT32, uiValue)
  CUCC_NVTX_PAYLOAD(uint64_t, UNSIGNED_INT64, ullValue)
  CUCC_NVTX_PAYLOAD(float, FLOAT, fValue)
  CUCC_NVTX_PAYLOAD(double, DOUBLE, dValue)
#undef CUCC_NVTX_PAYLOAD
};

class event_attributes {
public:
  using value_type = nvtxEventAttributes_t;
  event_attributes() noexcept : event() {
    event.version = NVTX_VERSION;
    event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  }
  /// Takes the attributes in any order. If one is given twice, the first is used.
  template <class First, class... Rest>
  explicit event_attributes(const First &first, const Rest &...rest) noexcept
      : event_attributes(rest...) {
    set(first);
  }
  const value_type *get() const noexcept { return &event; }

private:
  void set(const category &given) noexcept { event.category = given.get_id(); }
  void set(const color &given) noexcept {
    event.colorType = given.get_type();
    event.color = given.get_value();
  }
  void set(const payload &given) noexcept {
    event.payloadType = given.get_type();
    event.payload = given.get_value();
  }
  void set(const message &given) noexcept {
    event.messageType = given.get_type();
    event.message = given.get_value();
  }

  value_type event;
};

// Events. Each takes an event_attributes, or the arguments of its constructor.

template <class Domain = domain::global, class... Attributes>
void mark_in(const Attributes &...attributes) noexcept {
  nvtxDomainMarkEx(domain::get<Domain>(), event_attributes(attributes...).get());
}
template <class... Attributes> void mark(const Attributes &...attributes) noexcept {
  mark_in<>(attributes...);
}

namespace detail {
template <class Domain> class RangeIf {
public:
  template <class... Attributes>
  explicit RangeIf(bool wanted, const Attributes &...attributes) noexcept : isOpen(wanted) {
    if (isOpen)
      nvtxDomainRangePushEx(domain::get<Domain>(), event_attributes(attributes...).get());
  }
  RangeIf(const RangeIf &) = delete;
  RangeIf &operator=(const RangeIf &) = delete;
  ~RangeIf() {
    if (isOpen)
      nvtxDomainRangePop(domain::get<Domain>());
  }

private:
  bool isOpen;
};
} // namespace detail

template <class Domain = domain::global> struct scoped_range_in : detail::RangeIf<Domain> {
  template <class... Attributes>
  explicit scoped_range_in(const Attributes &...attributes) noexcept
      : detail::RangeIf<Domain>(true, attributes...) {}
  scoped_range_in() noexcept : detail::RangeIf<Domain>(true) {}
};
using scoped_range = scoped_range_in<>;

class range_handle {
public:
  using value_type = nvtxRangeId_t;
  constexpr range_handle(decltype(nullptr) = nullptr) noexcept : id(0) {}
  constexpr explicit range_handle(nvtxRangeId_t started) noexcept : id(started) {}
  constexpr nvtxRangeId_t get_value() const noexcept { return id; }
  constexpr explicit operator bool() const noexcept { return id != 0; }
  friend constexpr bool operator==(range_handle a, range_handle b) noexcept { return a.id == b.id; }
  friend constexpr bool operator!=(range_handle a, range_handle b) noexcept { return a.id != b.id; }

private:
  nvtxRangeId_t id;
};

template <class Domain = domain::global, class... Attributes>
range_handle start_range_in(const Attributes &...attributes) noexcept {
  return range_handle(
      nvtxDomainRangeStartEx(domain::get<Domain>(), event_attributes(attributes...).get()));
}
template <class... Attributes> range_handle start_range(const Attributes &...attributes) noexcept {
  return start_range_in<>(attributes...);
}
template <class Domain = domain::global> void end_range_in(range_handle range) noexcept {
  nvtxDomainRangeEnd(domain::get<Domain>(), range.get_value());
}
inline void end_range(range_handle range) noexcept { end_range_in<>(range); }

/// This range can be moved, and may end on another thread than it began on.
template <class Domain = domain::global> class unique_range_in {
public:
  template <class... Attributes>
  explicit unique_range_in(const Attributes &...attributes) noexcept
      : range(start_range_in<Domain>(attributes...)) {}
  unique_range_in() noexcept : range(start_range_in<Domain>()) {}
  unique_range_in(unique_range_in &&other) noexcept { std::swap(range, other.range); }
  unique_range_in &operator=(unique_range_in &&other) noexcept {
    unique_range_in replaced(std::move(other));
    std::swap(range, replaced.range);
    return *this;
  }
  ~unique_range_in() {
    if (range)
      end_range_in<Domain>(range);
  }

private:
  range_handle range;
};
using unique_range = unique_range_in<>;

} // namespace v1
} // namespace nvtx3

// A range that is named after the function, from here to the end of the scope.
#define NVTX3_V1_FUNC_RANGE_IF_IN(Domain, condition)                                               \
  const ::nvtx3::v1::detail::RangeIf<Domain> cuccFunctionRange(static_cast<bool>(condition),       \
                                                               __func__)
#define NVTX3_V1_FUNC_RANGE_IN(Domain) NVTX3_V1_FUNC_RANGE_IF_IN(Domain, true)
#define NVTX3_V1_FUNC_RANGE_IF(condition)                                                          \
  NVTX3_V1_FUNC_RANGE_IF_IN(::nvtx3::v1::domain::global, condition)
#define NVTX3_V1_FUNC_RANGE() NVTX3_V1_FUNC_RANGE_IF(true)
#define NVTX3_FUNC_RANGE_IF_IN NVTX3_V1_FUNC_RANGE_IF_IN
#define NVTX3_FUNC_RANGE_IN NVTX3_V1_FUNC_RANGE_IN
#define NVTX3_FUNC_RANGE_IF NVTX3_V1_FUNC_RANGE_IF
#define NVTX3_FUNC_RANGE NVTX3_V1_FUNC_RANGE

#endif
