long:Week[hours -> 50].
short:Week[hours -> 49].
expect true: long:NeedsConsent.
expect false: short:NeedsConsent.
