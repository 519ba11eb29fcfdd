# The table of hooks into Clang. Hook.h explains how they work. Each row has
#
#   a comment  what the hook is for
#   name       the hook's name in CUCC_HOOK
#   test       a file under test/ that fails if the hook stops firing
#   symbol     the mangled name of Clang's function
macro(cucc_hook name test symbol)
  list(APPEND CUCC_HOOK_OPTIONS LINKER:--wrap=${symbol},--undefined=__wrap_${symbol})
  string(APPEND hook_symbols "#define CUCC_SYMBOL_${name} \"${symbol}\"\n")
endmacro()

# --- AmbiguousOverloads.cpp ---
# Of two ambiguous constructors, the one with the better worst conversion wins.
cucc_hook(bestViableFunction frontend/ambiguous-overloads.cu _ZN5clang20OverloadCandidateSet18BestViableFunctionERNS_4SemaENS_14SourceLocationERPNS_17OverloadCandidateE)

# --- ArgumentOrder.cpp ---
# Host code evaluates arguments last to first, as with g++.
cucc_hook(emitCallArgs frontend/argument-order.cu _ZN5clang7CodeGen15CodeGenFunction12EmitCallArgsERNS0_11CallArgListENS1_16PrototypeWrapperEN4llvm14iterator_rangeINS_4Stmt12CastIteratorINS_4ExprEKPKS9_KPKS7_EEEENS1_14AbstractCalleeEjNS1_15EvaluationOrderE)

# --- CastAlignment.cpp ---
# Device code gets the alignment that a cast claims, and passes variadic records by address.
cucc_hook(generateCode language/variadic_arguments.cu _ZN5clang7CodeGen15CodeGenFunction12GenerateCodeENS_10GlobalDeclEPN4llvm8FunctionERKNS0_14CGFunctionInfoE)

# --- ConstantExpressions.cpp ---
# An array bound or a static_assert may hold what nvcc folds.
cucc_hook(evaluateAsRValue dialect/static_member_through_this_in_constant.cu _ZNK5clang4Expr16EvaluateAsRValueERNS0_10EvalResultERKNS_10ASTContextEb)
# So may a template argument or a case label.
cucc_hook(evaluateAsConstantExpr dialect/offsetof_by_null_pointer_is_constant.cu _ZNK5clang4Expr22EvaluateAsConstantExprERNS0_10EvalResultERKNS_10ASTContextENS0_16ConstantExprKindE)
# So may a constexpr variable's initialiser.
cucc_hook(evaluateAsInitializer dialect/constexpr_float_division_by_zero.cu _ZNK5clang4Expr21EvaluateAsInitializerERNS_7APValueERKNS_10ASTContextEPKNS_7VarDeclERN4llvm15SmallVectorImplISt4pairINS_14SourceLocationENS_17PartialDiagnosticEEEEb)

# --- CopiedObjects.cpp ---
# Copying an object skips its conversion functions.
cucc_hook(addOverloadCandidate frontend/copied-objects.cu _ZN5clang4Sema20AddOverloadCandidateEPNS_12FunctionDeclENS_14DeclAccessPairEN4llvm8ArrayRefIPNS_4ExprEEERNS_20OverloadCandidateSetEbbbbNS_8CallExpr11ADLCallKindENS4_15MutableArrayRefINS_26ImplicitConversionSequenceEEENS_27OverloadCandidateParamOrderEbb)

# --- Declarations.cpp ---
# Accepts more uses of __shared__ and other spaces, and applies #pragma GCC target.
cucc_hook(processDeclAttributes dialect/shared_device_local.cu _ZN5clang4Sema21ProcessDeclAttributesEPNS_5ScopeEPNS_4DeclERKNS_10DeclaratorE)
# A __shared__ variable's constructor and destructor may be the host's.
cucc_hook(actOnUninitializedDecl frontend/lenient-constants.cu _ZN5clang4Sema22ActOnUninitializedDeclEPNS_4DeclE)
# A __shared__ variable may have a constructor that does something.
cucc_hook(checkAllowedInitializer dialect/shared_with_constructor.cu _ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE)
# A const float is a constant, and a const or static __device__ variable stays one variable.
cucc_hook(maybeAddConstantAttr dialect/const_float_in_constant_expr.cu _ZN5clang8SemaCUDA20MaybeAddConstantAttrEPNS_7VarDeclE)

# --- DeviceBodies.cpp ---
# The host gets a __device__ constructor's member initialisers, and not its body.
cucc_hook(parseFunctionStatementBody dialect/across_sides.cu _ZN5clang6Parser26ParseFunctionStatementBodyEPNS_4DeclERNS0_10ParseScopeE)

# --- DeviceMemory.cpp ---
# Rejects device code that indexes a const host array with a variable.
cucc_hook(actOnArraySubscriptExpr frontend/rejections.cu _ZN5clang4Sema23ActOnArraySubscriptExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES5_)

# --- ExactOperators.cpp ---
# An operator that takes its operands as they are skips their conversion functions.
cucc_hook(getVisibleConversionFunctions frontend/copied-objects.cu _ZNK5clang13CXXRecordDecl29getVisibleConversionFunctionsEv)

# --- ExecutionSpaces.cpp ---
# The declarations of a function add up its execution spaces.
cucc_hook(maybeAddHostDeviceAttrs dialect/attr_device_decl_plain_def.cu _ZN5clang8SemaCUDA23maybeAddHostDeviceAttrsEPNS_12FunctionDeclERKNS_12LookupResultE)
# So does an explicit specialisation.
cucc_hook(inheritTargetAttrs dialect/specialization_changes_space.cu _ZN5clang8SemaCUDA18inheritTargetAttrsEPNS_12FunctionDeclERKNS_20FunctionTemplateDeclE)
# So does a friend declaration in a class template.
cucc_hook(checkFunctionDeclaration frontend/execution-spaces.cu _ZN5clang4Sema24CheckFunctionDeclarationEPNS_5ScopeEPNS_12FunctionDeclERNS_12LookupResultEbb)
# An explicit specialisation or instantiation matches its template, whatever the template's spaces.
cucc_hook(identifyFunctionTarget dialect/attr_explicit_specialization.cu _ZN5clang8SemaCUDA14IdentifyTargetEPKNS_12FunctionDeclEb)
# An explicit instantiation matches its template, whatever spaces it names itself.
cucc_hook(identifyAttributeTarget dialect/attr_explicit_instantiation.cu _ZN5clang8SemaCUDA14IdentifyTargetERKNS_20ParsedAttributesViewE)
# A defaulted or implicit function runs where it is called.
cucc_hook(inferTargetForImplicitSpecialMember dialect/attr_defaulted_host.cu _ZN5clang8SemaCUDA35inferTargetForImplicitSpecialMemberEPNS_13CXXRecordDeclENS_20CXXSpecialMemberKindEPNS_13CXXMethodDeclEbb)
# A function of the other side stays a candidate in overload resolution.
cucc_hook(identifyPreference dialect/device_function_unevaluated.cu _ZN5clang8SemaCUDA18IdentifyPreferenceEPKNS_12FunctionDeclES3_)
# The host side gives no flow-based warnings about device code or templates.
cucc_hook(popFunctionScope frontend/warnings.cu _ZN5clang4Sema20PopFunctionScopeInfoEPKNS_4sema21AnalysisBasedWarnings6PolicyEPNS_4DeclENS_8QualTypeE)
# A __host__ __device__ function must be valid on the device only if the device uses it.
cucc_hook(getEmissionStatus frontend/wrong-side-calls.cu _ZN5clang4Sema17getEmissionStatusEPKNS_12FunctionDeclEb)

# --- Expressions.cpp ---
# Accepts `pointer > 0`, `void *` arithmetic and more shifts. Rejects assigning to __constant__.
cucc_hook(actOnBinOp dialect/pointer_ordered_zero.cu _ZN5clang4Sema10ActOnBinOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprES7_)
# Accepts the same operators in a template's instance.
cucc_hook(buildBinOp frontend/lenient-constants.cu _ZN5clang4Sema10BuildBinOpEPNS_5ScopeENS_14SourceLocationENS_18BinaryOperatorKindEPNS_4ExprES6_b)
# Accepts `(int)pointer`.
cucc_hook(buildCStyleCastExpr dialect/pointer_to_int_cast.cu _ZN5clang4Sema19BuildCStyleCastExprENS_14SourceLocationEPNS_14TypeSourceInfoES1_PNS_4ExprE)
# Accepts `int(pointer)`.
cucc_hook(buildCXXFunctionalCastExpr frontend/pointer-casts.cu _ZN5clang4Sema26BuildCXXFunctionalCastExprEPNS_14TypeSourceInfoENS_8QualTypeENS_14SourceLocationEPNS_4ExprES4_)
# Accepts `reinterpret_cast<int>(pointer)`.
cucc_hook(actOnCXXNamedCast frontend/pointer-casts.cu _ZN5clang4Sema17ActOnCXXNamedCastENS_14SourceLocationENS_3tok9TokenKindES1_RNS_10DeclaratorES1_S1_PNS_4ExprES1_)
# Accepts the same cast in a template's instance.
cucc_hook(buildCXXNamedCast frontend/pointer-casts.cu _ZN5clang4Sema17BuildCXXNamedCastENS_14SourceLocationENS_3tok9TokenKindEPNS_14TypeSourceInfoEPNS_4ExprENS_11SourceRangeES8_)
# A constant of an enumeration may have any value of the underlying type.
cucc_hook(getValueRange dialect/constexpr_enum_range.cu _ZNK5clang8EnumDecl13getValueRangeERN4llvm5APIntES3_)

# --- FoldedCalls.cpp ---
# `ceil`, `abs` and `strlen` of constants are constants.
cucc_hook(actOnCallExpr frontend/lenient-constants.cu _ZN5clang4Sema13ActOnCallExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES5_S4_)

# --- ForeignPragmas.cpp ---
# Under g++, Clang's and Microsoft's pragmas are ignored.
cucc_hook(handlePragma frontend/gcc-builtins.cu _ZN5clang12Preprocessor21HandlePragmaDirectiveENS_16PragmaIntroducerE)

# --- ForgivenErrors.cpp ---
# Drops the errors that nvcc does not give and that Clang recovers from.
cucc_hook(emitDiagnostic dialect/alignas_weaker_than_natural.cu _ZN5clang17DiagnosticsEngine14EmitDiagnosticERKNS_17DiagnosticBuilderEb)
# A function stays valid if its error was dropped or deferred.
cucc_hook(setInvalidDecl frontend/host-habits.cu _ZN5clang4Decl14setInvalidDeclEb)

# --- GccExtensions.cpp ---
# `void` and functions have the size 1.
cucc_hook(actOnSizeOf frontend/gcc-builtins.cu _ZN5clang4Sema29ActOnUnaryExprOrTypeTraitExprENS_14SourceLocationENS_20UnaryExprOrTypeTraitEbPvNS_11SourceRangeE)

# --- InlineAsm.cpp ---
# Accepts `%laneid` and the "C" constraint.
cucc_hook(actOnGCCAsmStmt dialect/asm_unescaped_register.cu _ZN5clang4Sema15ActOnGCCAsmStmtENS_14SourceLocationEbbjjPPNS_14IdentifierInfoEN4llvm15MutableArrayRefIPNS_4ExprEEES9_S8_S9_jS1_)

# --- LambdaAttributes.cpp ---
# A lambda may have attributes after `mutable` and `noexcept`.
cucc_hook(tryParseExceptionSpecification frontend/rare-spellings.cu _ZN5clang6Parser30tryParseExceptionSpecificationEbRNS_11SourceRangeERN4llvm15SmallVectorImplINS_9OpaquePtrINS_8QualTypeEEEEERNS4_IS1_EERNS_12ActionResultIPNS_4ExprELb1EEERPNS3_11SmallVectorINS_5TokenELj4EEE)

# --- Lambdas.cpp ---
# Answers the __nv_is_extended_* traits.
cucc_hook(buildTypeTrait dialect/lambda_traits.cu _ZN5clang4Sema14BuildTypeTraitENS_9TypeTraitENS_14SourceLocationEN4llvm8ArrayRefIPNS_14TypeSourceInfoEEES2_)

# --- Launches.cpp ---
# A `__host__ constexpr` function may launch a kernel, and a pack may be expanded between chevrons.
cucc_hook(actOnExecConfigExpr frontend/launch-in-constexpr.cu _ZN5clang8SemaCUDA19ActOnExecConfigExprEPNS_5ScopeENS_14SourceLocationEN4llvm15MutableArrayRefIPNS_4ExprEEES3_)
# A call of a kernel that is not evaluated needs no chevrons.
cucc_hook(buildResolvedCallExpr frontend/rare-spellings.cu _ZN5clang4Sema21BuildResolvedCallExprEPNS_4ExprEPNS_9NamedDeclENS_14SourceLocationEN4llvm8ArrayRefIS2_EES5_S2_bNS_8CallExpr11ADLCallKindE)

# --- Layout.cpp ---
# A packed class does not pack an array of objects that are not POD.
cucc_hook(actOnFields frontend/layouts.cu _ZN5clang4Sema11ActOnFieldsEPNS_5ScopeENS_14SourceLocationEPNS_4DeclEN4llvm8ArrayRefIS5_EES3_S3_RKNS_20ParsedAttributesViewE)

# --- NameLookup.cpp ---
# A device template's instance finds a binary operator that was declared after the template.
cucc_hook(createOverloadedBinOp frontend/name-lookup.cu _ZN5clang4Sema21CreateOverloadedBinOpENS_14SourceLocationENS_18BinaryOperatorKindERKNS_17UnresolvedSetImplEPNS_4ExprES7_bbPNS_12FunctionDeclE)
# It finds a unary operator too.
cucc_hook(createOverloadedUnaryOp frontend/name-lookup.cu _ZN5clang4Sema23CreateOverloadedUnaryOpENS_14SourceLocationENS_17UnaryOperatorKindERKNS_17UnresolvedSetImplEPNS_4ExprEb)
# A launch that begins a statement searches its arguments' namespaces.
cucc_hook(classifyName dialect/kernel_found_by_argument_lookup.cu _ZN5clang4Sema12ClassifyNameEPNS_5ScopeERNS_12CXXScopeSpecERPNS_14IdentifierInfoENS_14SourceLocationERKNS_5TokenEPNS_27CorrectionCandidateCallbackE)
# So does any other launch.
cucc_hook(actOnIdExpression frontend/name-lookup.cu _ZN5clang4Sema17ActOnIdExpressionEPNS_5ScopeERNS_12CXXScopeSpecENS_14SourceLocationERNS_13UnqualifiedIdEbbPNS_27CorrectionCandidateCallbackEbPNS_5TokenE)
# A default argument does not see the parameters.
cucc_hook(lookupParsedName frontend/name-lookup.cu _ZN5clang4Sema16LookupParsedNameERNS_12LookupResultEPNS_5ScopeEPNS_12CXXScopeSpecENS_8QualTypeEbb)

# --- PartialSpecialisations.cpp ---
# A class's partial specialisation does not match an integer of another type.
cucc_hook(deducePartialClass frontend/partial-specialisations.cu _ZN5clang4Sema23DeduceTemplateArgumentsEPNS_38ClassTemplatePartialSpecializationDeclEN4llvm8ArrayRefINS_16TemplateArgumentEEERNS_4sema21TemplateDeductionInfoE)
# Nor does a variable's.
cucc_hook(deducePartialVariable frontend/partial-specialisations.cu _ZN5clang4Sema23DeduceTemplateArgumentsEPNS_36VarTemplatePartialSpecializationDeclEN4llvm8ArrayRefINS_16TemplateArgumentEEERNS_4sema21TemplateDeductionInfoE)

# --- PrettyFunction.cpp ---
# __PRETTY_FUNCTION__ has nvcc's form on the device, and that of g++ on the host.
cucc_hook(computeFunctionName frontend/pretty-function.cu _ZN5clang14PredefinedExpr11ComputeNameB5cxx11ENS_19PredefinedIdentKindEPKNS_4DeclEb)

# --- Programs.cpp ---
# Applies NVRTC's header search.
cucc_hook(lookupFile nvrtc/in_memory_header_named_like_system.cu _ZN5clang12HeaderSearch10LookupFileEN4llvm9StringRefENS_14SourceLocationEbNS_6detail21SearchDirIteratorImplILb1EEEPS6_NS1_8ArrayRefISt4pairINS_20CustomizableOptionalINS_12FileEntryRefEEENS_17DirectoryEntryRefEEEEPNS1_15SmallVectorImplIcEESI_PNS_6ModuleEPNS_9ModuleMap11KnownHeaderEPbSO_bbbb)

# --- Redeclarations.cpp ---
# A template's later declaration may add a default argument.
cucc_hook(mergeCXXFunctionDecl dialect/default_argument_added_on_member_definition.cu _ZN5clang4Sema20MergeCXXFunctionDeclEPNS_12FunctionDeclES2_PNS_5ScopeE)
# A class on the device side may repeat a typedef.
cucc_hook(handleDeclarator frontend/lenient-declarations.cu _ZN5clang4Sema16HandleDeclaratorEPNS_5ScopeERNS_10DeclaratorEN4llvm15MutableArrayRefIPNS_21TemplateParameterListEEE)
# It may repeat an alias too.
cucc_hook(actOnTypedefNameDecl frontend/lenient-declarations.cu _ZN5clang4Sema20ActOnTypedefNameDeclEPNS_5ScopeEPNS_11DeclContextEPNS_15TypedefNameDeclERNS_12LookupResultERb)
# An anonymous union on the device side may declare types.
cucc_hook(parsedFreeStandingDeclSpec frontend/lenient-declarations.cu _ZN5clang4Sema26ParsedFreeStandingDeclSpecEPNS_5ScopeENS_15AccessSpecifierERNS_8DeclSpecERKNS_20ParsedAttributesViewEN4llvm15MutableArrayRefIPNS_21TemplateParameterListEEEbRPNS_10RecordDeclENS_14SourceLocationE)

# --- SaturatedConstants.cpp ---
# A floating-point constant that is out of an integer's range saturates.
cucc_hook(impCastExprToType frontend/saturated-constants.cu _ZN5clang4Sema17ImpCastExprToTypeEPNS_4ExprENS_8QualTypeENS_8CastKindENS_13ExprValueKindEPKN4llvm11SmallVectorIPNS_16CXXBaseSpecifierELj4EEENS_21CheckedConversionKindE)

# --- Statements.cpp ---
# A case label in device code may follow an initialised variable.
cucc_hook(diagnoseInvalidJumps frontend/old-habits.cu _ZN5clang4Sema20DiagnoseInvalidJumpsEPNS_4StmtE)
# `main` may lack its return type.
cucc_hook(getTypeForDeclarator frontend/old-habits.cu _ZN5clang4Sema20GetTypeForDeclaratorERNS_10DeclaratorE)

# --- TemplateKeyword.cpp ---
# A type after `typename` may omit the `template` keyword, and any function may have it.
cucc_hook(parseOptionalCXXScopeSpecifier dialect/template_keyword_missing_in_type.cu _ZN5clang6Parser30ParseOptionalCXXScopeSpecifierERNS_12CXXScopeSpecENS_9OpaquePtrINS_8QualTypeEEEbbPbbPPKNS_14IdentifierInfoEbbb)
# The argument of a template template parameter may omit it.
cucc_hook(annotateTemplateIdToken frontend/missing-keywords.cu _ZN5clang6Parser23AnnotateTemplateIdTokenENS_9OpaquePtrINS_12TemplateNameEEENS_16TemplateNameKindERNS_12CXXScopeSpecENS_14SourceLocationERNS_13UnqualifiedIdEbb)
# Device code may omit the `template` keyword.
cucc_hook(isTemplateName dialect/missing_template_keyword.cu _ZN5clang4Sema14isTemplateNameEPNS_5ScopeERNS_12CXXScopeSpecEbRKNS_13UnqualifiedIdENS_9OpaquePtrINS_8QualTypeEEEbRNS8_INS_12TemplateNameEEERbb)

# --- Templates.cpp ---
# A constexpr template may have a local of any type.
cucc_hook(checkConstexprFunctionDefinition dialect/non_literal_local_in_constexpr_template.cu _ZN5clang4Sema32CheckConstexprFunctionDefinitionEPKNS_12FunctionDeclENS0_18CheckConstexprKindE)
# A template that is never instantiated may look into an incomplete class.
cucc_hook(actOnStartCXXMemberReference frontend/old-habits.cu _ZN5clang4Sema28ActOnStartCXXMemberReferenceEPNS_5ScopeEPNS_4ExprENS_14SourceLocationENS_3tok9TokenKindERNS_9OpaquePtrINS_8QualTypeEEERb)
# It may also name a member that its own class lacks.
cucc_hook(actOnMemberAccessExpr dialect/template_unused_bad_member.cu _ZN5clang4Sema21ActOnMemberAccessExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationENS_3tok9TokenKindERNS_12CXXScopeSpecES5_RNS_13UnqualifiedIdEPNS_4DeclE)
# `friend class T` may name a template's parameter.
cucc_hook(parseClassSpecifier frontend/rare-spellings.cu _ZN5clang6Parser19ParseClassSpecifierENS_3tok9TokenKindENS_14SourceLocationERNS_8DeclSpecERNS0_18ParsedTemplateInfoENS_15AccessSpecifierEbNS0_15DeclSpecContextERNS_16ParsedAttributesE)
# NULL may be a template's argument.
cucc_hook(buildConvertedConstantExpression frontend/rare-spellings.cu _ZN5clang4Sema32BuildConvertedConstantExpressionEPNS_4ExprENS_8QualTypeENS_7CCEKindEPNS_9NamedDeclE)

# --- Tokens.cpp ---
# Accepts spaces in launch chevrons, and braced sizes between them.
cucc_hook(lexFile dialect/chevrons_spaced.cu _ZN5clang5Lexer3LexERNS_5TokenE)
# Drops a stray #pragma unroll, and inserts missing commas between the operands of inline PTX.
cucc_hook(lexPreprocessed dialect/unroll_not_before_loop.cu _ZN5clang12Preprocessor3LexERNS_5TokenE)
# Keeps the user's macros out of cucc's headers, and Clang's out of the user's code.
cucc_hook(handleIdentifier frontend/old-habits.cu _ZN5clang12Preprocessor16HandleIdentifierERNS_5TokenE)
# Ignores an unroll count that is negative or a bool.
cucc_hook(checkLoopHintExpr dialect/unroll_nonpositive.cu _ZN5clang4Sema17CheckLoopHintExprEPNS_4ExprENS_14SourceLocationEb)

# --- TypenameKeyword.cpp ---
# Device code may omit `typename` before a type that it calls or measures.
cucc_hook(buildQualifiedDeclarationNameExpr dialect/dependent_type_called_without_typename.cu _ZN5clang4Sema33BuildQualifiedDeclarationNameExprERNS_12CXXScopeSpecERKNS_19DeclarationNameInfoEbPPNS_14TypeSourceInfoE)
# A using-declaration may omit it.
cucc_hook(buildUsingDeclaration frontend/missing-keywords.cu _ZN5clang4Sema21BuildUsingDeclarationEPNS_5ScopeENS_15AccessSpecifierENS_14SourceLocationEbS4_RNS_12CXXScopeSpecENS_19DeclarationNameInfoES4_RKNS_20ParsedAttributesViewEbb)
# A member template that device code calls may omit it.
cucc_hook(buildQualifiedTemplateIdExpr frontend/missing-keywords.cu _ZN5clang4Sema28BuildQualifiedTemplateIdExprERNS_12CXXScopeSpecENS_14SourceLocationERKNS_19DeclarationNameInfoEPKNS_24TemplateArgumentListInfoEb)

# --- Types.cpp ---
# `T __restrict__` is valid for any T.
cucc_hook(buildQualifiedType dialect/restrict_on_non_pointer_template_argument.cu _ZN5clang4Sema18BuildQualifiedTypeENS_8QualTypeENS_14SourceLocationENS_10QualifiersEPKNS_8DeclSpecE)
# `void` and functions have a size in a template's instance.
cucc_hook(createUnaryExprOrTypeTraitExpr frontend/lenient-declarations.cu _ZN5clang4Sema30CreateUnaryExprOrTypeTraitExprEPNS_14TypeSourceInfoENS_14SourceLocationENS_20UnaryExprOrTypeTraitENS_11SourceRangeE)
# A class template may have a static constexpr member of its own type.
cucc_hook(requireLiteralType frontend/lenient-declarations.cu _ZN5clang4Sema18RequireLiteralTypeENS_14SourceLocationENS_8QualTypeEj)
# A class that only a typedef names may define member functions.
cucc_hook(getGVALinkageForFunction frontend/lenient-declarations.cu _ZNK5clang10ASTContext24GetGVALinkageForFunctionEPKNS_12FunctionDeclE)
# A scalar may be initialised by braces within parentheses.
cucc_hook(initializationSequence frontend/lenient-declarations.cu _ZN5clang22InitializationSequenceC1ERNS_4SemaERKNS_17InitializedEntityERKNS_18InitializationKindEN4llvm15MutableArrayRefIPNS_4ExprEEEbb)

# --- VariableLengthArrays.cpp ---
# A variable-length array may have an initialiser.
cucc_hook(addInitializerToDecl dialect/vla_initializer.cu _ZN5clang4Sema20AddInitializerToDeclEPNS_4DeclEPNS_4ExprEb)

# --- Warnings.cpp ---
# #pragma GCC diagnostic names GCC's warnings, not Clang's.
cucc_hook(setSeverityForGroup frontend/warnings.cu _ZN5clang17DiagnosticsEngine19setSeverityForGroupENS_4diag6FlavorEN4llvm9StringRefENS1_8SeverityENS_14SourceLocationE)

# --- WrongSideCalls.cpp ---
# A constexpr host function may throw, and device code that is not compiled may name host variables.
cucc_hook(diagIfDeviceCode dialect/throw_in_constexpr_called_from_device.cu _ZN5clang8SemaCUDA16DiagIfDeviceCodeENS_14SourceLocationEj)
# Applies nvcc's rules for naming a function of the other side.
cucc_hook(checkCall dialect/device_function_address_host.cu _ZN5clang8SemaCUDA9CheckCallENS_14SourceLocationEPNS_12FunctionDeclE)
# Applies nvcc's rules for calling one, and checks the arguments of launches and of printf.
cucc_hook(checkFunctionCall frontend/rejections.cu _ZN5clang4Sema17CheckFunctionCallEPNS_12FunctionDeclEPNS_8CallExprEPKNS_17FunctionProtoTypeE)

file(CONFIGURE OUTPUT HookSymbols.h CONTENT "${hook_symbols}")
