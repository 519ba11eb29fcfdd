// Libraries cut the names of types and enumerators out of __PRETTY_FUNCTION__, at offsets that they
// choose by compiler. So it must read as it does under nvcc, whose own front end expands it for the
// device, and g++ for the host. Both print a template's signature and then its arguments:
//
//   Clang   void Box<long>::put(const T *) [T = long]
//   g++     void Box<T>::put(const T*) [with T = long int]
//   nvcc    void Box<T>::put(const T *) [with T = long]
#include "cudafe/dialect/Hook.h"

#include <clang/AST/ASTLambda.h>

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSwitch.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

template <class Range, class Print> std::string joined(const Range &items, Print print) {
  SmallVector<std::string> parts = llvm::map_to_vector(items, print);
  llvm::erase(parts, "");
  return llvm::join(parts, ", ");
}

QualType innermost(QualType type) {
  while (isa<PointerType, ReferenceType>(type))
    type = type->getPointeeType();
  return type;
}

/// Prints the name of one function.
class Printer {
public:
  /// `gccVersion` is 0 for nvcc's form.
  Printer(const FunctionDecl &function, unsigned gccVersion)
      : function(function), context(function.getASTContext()), gccVersion(gccVersion) {}

  std::string print();

private:
  std::string signature(const FunctionDecl &pattern);
  void bindArguments();
  void bind(const TemplateParameterList &parameters, ArrayRef<TemplateArgument> arguments);
  void bindTypedef(QualType written, QualType actual);

  std::string type(QualType type, const std::string &declarator = "");
  std::string pointer(QualType type, const std::string &symbol, const std::string &declarator);
  std::string typeName(const Type &type);
  std::string parameters(const FunctionProtoType &prototype);
  std::string qualifiers(const FunctionProtoType &prototype) const;
  std::string scope(const DeclContext *parent);
  std::string name(const NamedDecl &declaration);
  std::string closure(const CXXRecordDecl &record, bool deduced);
  std::string argumentList(ArrayRef<TemplateArgument> arguments);
  std::string argument(const TemplateArgument &argument);
  std::string integer(const TemplateArgument &argument);

  const FunctionDecl &function;
  ASTContext &context;
  const unsigned gccVersion;
  const bool isGcc = gccVersion != 0;
  const PrintingPolicy policy{context.getLangOpts()};
  /// From its parameters on, GCC 12 leaves out the scope that the function itself is in.
  const DeclContext *omittedScope = nullptr;
  std::vector<std::string> bindings;
};

std::string Printer::print() {
  const FunctionDecl *pattern = function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  if (!pattern)
    pattern = &function;
  std::string text = signature(*pattern);
  bindArguments();
  if (isGcc && !bindings.empty()) {
    bindTypedef(pattern->getDeclaredReturnType(), function.getReturnType());
    if (pattern->getNumParams() == function.getNumParams())
      for (auto [written, actual] : llvm::zip(pattern->parameters(), function.parameters()))
        bindTypedef(written->getType(), actual->getType());
  }
  return bindings.empty() ? text : text + " [with " + llvm::join(bindings, "; ") + "]";
}

std::string Printer::signature(const FunctionDecl &pattern) {
  const auto &prototype = *pattern.getType()->castAs<FunctionProtoType>();
  const auto *method = dyn_cast<CXXMethodDecl>(&pattern);
  if (method && isLambdaCallOperator(method))
    return isGcc ? name(*method->getParent())
                 : closure(*method->getParent(), /*deduced=*/false) + "::operator()" +
                       parameters(prototype) + "->" + type(pattern.getDeclaredReturnType());
  std::string text;
  if (method && method->isStatic())
    text += "static ";
  if (method && method->isVirtual() && isGcc)
    text += "virtual ";
  if (pattern.isConstexpr() && (isGcc || pattern.isConstexprSpecified()))
    text += pattern.isConsteval() ? "consteval " : "constexpr ";
  if (!isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(pattern)) {
    text += type(pattern.getDeclaredReturnType());
    text += isGcc || !StringRef("*&").contains(text.back()) ? " " : "";
  }
  text += name(pattern);
  const DeclContext *const outer = omittedScope;
  if (gccVersion >= 12)
    omittedScope = pattern.getDeclContext();
  text += parameters(prototype) + qualifiers(prototype);
  if (outer)
    omittedScope = outer;
  return text;
}

/// Binds the parameters of the function's own template, and then those of the classes around it.
void Printer::bindArguments() {
  if (const FunctionTemplateDecl *primary = function.getPrimaryTemplate())
    bind(*primary->getTemplateParameters(), function.getTemplateSpecializationArgs()->asArray());
  for (const DeclContext *parent = function.getParent(); parent->isRecord();
       parent = parent->getParent()) {
    const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(parent);
    if (!instance || instance->isExplicitSpecialization())
      continue;
    const auto *partial = dyn_cast<ClassTemplatePartialSpecializationDecl *>(
        instance->getSpecializedTemplateOrPartial());
    bind(partial ? *partial->getTemplateParameters()
                 : *instance->getSpecializedTemplate()->getTemplateParameters(),
         instance->getTemplateInstantiationArgs().asArray());
  }
}

void Printer::bind(const TemplateParameterList &parameters, ArrayRef<TemplateArgument> arguments) {
  for (auto [index, parameter, value] : llvm::enumerate(parameters.asArray(), arguments)) {
    const auto *constant = dyn_cast<NonTypeTemplateParmDecl>(parameter);
    std::string label = parameter->getName().str();
    if (label.empty())
      label =
          constant ? "<anonymous>" : llvm::formatv("<template-parameter-1-{}>", index + 1).str();
    const bool isPack = value.getKind() == TemplateArgument::Pack;
    const auto labelled = [&](const TemplateArgument &each) {
      if (!constant)
        return label;
      // nvcc gives the argument's type, and has a name of its own for bool.
      const QualType shown = isGcc ? constant->getType().getNonPackExpansionType()
                                   : each.getNonTypeTemplateArgumentType();
      return (!isGcc && shown->isBooleanType() ? "__nv_bool" : type(shown)) +
             (isGcc && isPack ? " ..." : " ") + label;
    };
    if (isGcc && isPack)
      bindings.push_back(labelled(value) + " = {" + argument(value) + "}");
    else
      for (const TemplateArgument &each : isPack ? value.pack_elements() : ArrayRef(value))
        bindings.push_back(labelled(each) + " = " + argument(each));
  }
}

/// g++ also explains the typedefs in a template's signature.
void Printer::bindTypedef(QualType written, QualType actual) {
  written = innermost(written).getLocalUnqualifiedType();
  if (!isa<TypedefType, UsingType, DependentNameType>(written))
    return;
  const QualType meaning =
      written->isDependentType() ? innermost(actual).getUnqualifiedType() : written;
  const std::string binding = type(written) + " = " + type(meaning.getCanonicalType());
  if (!llvm::is_contained(bindings, binding))
    bindings.push_back(binding);
}

/// Prints `type` around `declarator`, which holds the pointers, bounds and parameters so far.
std::string Printer::type(QualType type, const std::string &declarator) {
  // Only g++ keeps typedefs. A type that depends on a parameter keeps its name by staying sugared.
  const bool isNamed = isGcc && isa<TypedefType, UsingType>(type);
  if (!isNamed && !isa<TemplateSpecializationType, DecltypeType>(type) && !isa<AutoType>(type))
    if (const QualType plain = type.getSingleStepDesugaredType(context); plain != type)
      return this->type(plain, declarator);
  if (!isNamed && !type->isDependentType() && !isa<AutoType>(type) && !type.isCanonical() &&
      isa<TemplateSpecializationType, DecltypeType>(type))
    return this->type(type.getCanonicalType(), declarator);

  if (isa<PointerType>(type))
    return pointer(type, "*", declarator);
  if (isa<ReferenceType>(type))
    return pointer(type, type->isLValueReferenceType() ? "&" : "&&", declarator);
  if (const auto *member = dyn_cast<MemberPointerType>(type))
    return pointer(type, typeName(*member->getQualifier().getAsType()) + "::*", declarator);
  if (const auto *pack = dyn_cast<PackExpansionType>(type))
    return this->type(pack->getPattern(), declarator) + (isGcc ? " ..." : "...");
  if (isa<ArrayType>(type)) {
    const ArrayType *array = context.getAsArrayType(type);
    std::string bound;
    if (const auto *constant = dyn_cast<ConstantArrayType>(array))
      bound = std::to_string(constant->getZExtSize());
    else if (const auto *dependent = dyn_cast<DependentSizedArrayType>(array);
             dependent && dependent->getSizeExpr())
      bound = argument({dependent->getSizeExpr(), /*IsCanonical=*/false});
    return this->type(array->getElementType(), declarator + "[" + bound + "]");
  }
  if (const auto *prototype = dyn_cast<FunctionProtoType>(type)) {
    const std::string rest = declarator + parameters(*prototype) + qualifiers(*prototype);
    return isGcc && declarator.empty() ? this->type(prototype->getReturnType()) + rest
                                       : this->type(prototype->getReturnType(), rest);
  }
  std::string text = type.getLocalQualifiers().getAsString(policy);
  text += (text.empty() ? "" : " ") + typeName(*type);
  const bool touches = declarator.empty() || (isGcc && StringRef("*&").contains(declarator[0]));
  return text + (touches ? "" : " ") + declarator;
}

std::string Printer::pointer(QualType type, const std::string &symbol,
                             const std::string &declarator) {
  const std::string constness = type.getLocalQualifiers().getAsString(policy);
  std::string text = symbol + (isGcc && !constness.empty() ? " " : "") + constness;
  if (!declarator.empty() &&
      (isGcc ? !StringRef("*&").contains(declarator[0]) : !constness.empty()))
    text += " ";
  text += declarator;
  const QualType target = type->getPointeeType();
  const bool isNamed = isGcc && isa<TypedefType, UsingType>(target);
  const bool binds = !isNamed && (target->isArrayType() || target->isFunctionType());
  return this->type(target, binds ? "(" + text + ")" : text);
}

std::string Printer::typeName(const Type &type) {
  if (const auto *alias = dyn_cast<TypedefType>(&type))
    return name(*alias->getDecl());
  if (const auto *alias = dyn_cast<UsingType>(&type))
    return name(*alias->getDecl()->getTargetDecl());
  if (const auto *tag = dyn_cast<TagType>(&type))
    return name(*tag->getDecl());
  if (const auto *instance = dyn_cast<TemplateSpecializationType>(&type))
    if (const TemplateDecl *primary = instance->getTemplateName().getAsTemplateDecl())
      return name(*primary) + argumentList(instance->template_arguments());
  if (const auto *deduced = dyn_cast<AutoType>(&type))
    return deduced->isDecltypeAuto() ? "decltype(auto)" : "auto";
  if (type.isNullPtrType())
    return "std::nullptr_t";
  const std::string text = QualType(&type, 0).getAsString(policy);
  if (!isGcc)
    return StringRef(text).drop_front(StringRef(text).starts_with("typename ") ? 9 : 0).str();
  return llvm::StringSwitch<StringRef>(text)
      .Case("short", "short int")
      .Case("long", "long int")
      .Case("long long", "long long int")
      .Case("unsigned short", "short unsigned int")
      .Case("unsigned long", "long unsigned int")
      .Case("unsigned long long", "long long unsigned int")
      .Case("unsigned __int128", "__int128 unsigned")
      .Default(text)
      .str();
}

std::string Printer::parameters(const FunctionProtoType &prototype) {
  std::string text = joined(prototype.param_types(),
                            [&](QualType each) { return type(each.getLocalUnqualifiedType()); });
  if (prototype.isVariadic())
    text += text.empty() ? "..." : ", ...";
  return "(" + text + ")";
}

std::string Printer::qualifiers(const FunctionProtoType &prototype) const {
  std::string text = prototype.isConst() ? " const" : "";
  if (prototype.isVolatile())
    text += " volatile";
  if (prototype.getRefQualifier() != RQ_None)
    text += prototype.getRefQualifier() == RQ_LValue ? " &" : " &&";
  if (!isGcc && prototype.getExceptionSpecType() == EST_BasicNoexcept)
    text += " noexcept";
  return text;
}

std::string Printer::scope(const DeclContext *parent) {
  while (isa<LinkageSpecDecl, ExportDecl>(parent) ||
         (isa<EnumDecl>(parent) && !cast<EnumDecl>(parent)->isScoped()))
    parent = parent->getParent();
  if (parent->isTranslationUnit() || (omittedScope && parent->Equals(omittedScope)))
    return "";
  if (isa<NamespaceDecl, TagDecl>(parent))
    return name(*cast<NamedDecl>(parent)) + "::";
  const auto *owner = dyn_cast<FunctionDecl>(parent);
  if (!owner || !isGcc)
    return "";
  if (isLambdaCallOperator(owner))
    return name(*cast<CXXMethodDecl>(owner)->getParent()) + "::";
  const TemplateArgumentList *arguments = owner->getTemplateSpecializationArgs();
  const auto &prototype = *owner->getType()->castAs<FunctionProtoType>();
  return name(*owner) + (arguments ? argumentList(arguments->asArray()) : "") +
         parameters(prototype) + qualifiers(prototype) + "::";
}

std::string Printer::name(const NamedDecl &declaration) {
  if (isa<TemplateTemplateParmDecl>(declaration))
    return declaration.getName().str();
  const std::string prefix = scope(declaration.getDeclContext());
  if (const auto *space = dyn_cast<NamespaceDecl>(&declaration); space && space->getName().empty())
    return prefix + (isGcc ? "{anonymous}" : "<unnamed>");
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(declaration))
    return prefix + (isa<CXXDestructorDecl>(declaration) ? "~" : "") +
           cast<CXXMethodDecl>(declaration).getParent()->getName().str();
  if (const auto *conversion = dyn_cast<CXXConversionDecl>(&declaration))
    return prefix + "operator " + type(conversion->getConversionType());
  const auto *record = dyn_cast<CXXRecordDecl>(&declaration);
  if (record && record->isLambda())
    return prefix + closure(*record, /*deduced=*/true);
  if (const auto *tag = dyn_cast<TagDecl>(&declaration); tag && tag->getName().empty()) {
    const TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl();
    return prefix + (alias ? alias->getName().str() : "<unnamed " + tag->getKindName().str() + ">");
  }

  std::string text = prefix + declaration.getNameAsString();
  if (const ClassTemplateDecl *primary = record ? record->getDescribedClassTemplate() : nullptr)
    return text + argumentList(primary->getInjectedTemplateArgs(context));
  if (const auto *partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(&declaration))
    return text + argumentList(llvm::map_to_vector(
                      partial->getTemplateArgsAsWritten()->arguments(),
                      [](const TemplateArgumentLoc &written) { return written.getArgument(); }));
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(&declaration);
  if (!instance)
    return text;
  const TemplateParameterList &formal =
      *instance->getSpecializedTemplate()->getTemplateParameters();
  const ArrayRef<TemplateArgument> all = instance->getTemplateArgs().asArray();
  ArrayRef<TemplateArgument> shown = all;
  while (isGcc && !shown.empty() &&
         isSubstitutedDefaultArgument(context, shown.back(), formal.getParam(shown.size() - 1), all,
                                      formal.getDepth()))
    shown = shown.drop_back();
  return text + argumentList(shown);
}

std::string Printer::closure(const CXXRecordDecl &record, bool deduced) {
  const CXXMethodDecl *call = record.getLambdaCallOperator();
  const auto *prototype =
      call && !call->getType().isNull() ? call->getType()->getAs<FunctionProtoType>() : nullptr;
  if (!prototype)
    return "<lambda>";
  if (isGcc)
    return "<lambda" + parameters(*prototype) + (call->isConst() ? ">" : " mutable>");
  const QualType result = deduced ? call->getReturnType() : call->getDeclaredReturnType();
  return "lambda []" + parameters(*prototype) + "->" +
         type(deduced && !result->isUndeducedType() ? result.getCanonicalType() : result);
}

std::string Printer::argumentList(ArrayRef<TemplateArgument> arguments) {
  const std::string text =
      joined(arguments, [&](const TemplateArgument &each) { return argument(each); });
  return "<" + text + (isGcc && text.ends_with('>') ? " >" : ">");
}

std::string Printer::argument(const TemplateArgument &argument) {
  switch (argument.getKind()) {
  case TemplateArgument::Type: {
    const QualType value = argument.getAsType();
    return type(value->isDependentType() ? value : value.getCanonicalType());
  }
  case TemplateArgument::Integral:
    return integer(argument);
  case TemplateArgument::Pack:
    return joined(argument.pack_elements(),
                  [&](const TemplateArgument &each) { return this->argument(each); });
  case TemplateArgument::Template:
    if (const TemplateDecl *primary = argument.getAsTemplate().getAsTemplateDecl())
      return name(*primary);
    [[fallthrough]];
  default:
    std::string text;
    llvm::raw_string_ostream stream(text);
    argument.print(policy, stream, /*IncludeType=*/false);
    return text;
  }
}

std::string Printer::integer(const TemplateArgument &argument) {
  const QualType kind = argument.getIntegralType().getCanonicalType();
  const llvm::APSInt value = argument.getAsIntegral();
  if (const EnumDecl *enumeration = kind->getAsEnumDecl()) {
    for (const EnumConstantDecl *enumerator : enumeration->enumerators())
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value))
        return name(*enumerator);
    return "(" + type(kind) + ")" + toString(value, 10);
  }
  if (kind->isCharType() && kind != context.CharTy)
    return (isGcc ? "" : "(" + type(kind) + ")") + toString(value, 10);
  std::string text;
  llvm::raw_string_ostream stream(text);
  argument.print(policy, stream, /*IncludeType=*/!isGcc);
  return text;
}

} // namespace

CUCC_HOOK(std::string, computeFunctionName, PredefinedIdentKind kind, const Decl *declaration,
          bool elaborates) {
  const auto *function = dyn_cast<FunctionDecl>(declaration);
  const bool isDevice = declaration->getLangOpts().CUDAIsDevice;
  const std::optional<Session::Gcc> &gcc = Session::current().gcc;
  // A lambda has no type yet while its own signature is read.
  if (kind != PredefinedIdentKind::PrettyFunction || !function || function->getType().isNull() ||
      !(isDevice || gcc))
    return original::computeFunctionName(kind, declaration, elaborates);
  return Printer(*function, isDevice ? 0 : gcc->majorVersion).print();
}

} // namespace cucc::cudafe::dialect
