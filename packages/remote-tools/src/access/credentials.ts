/**
 * What the file tools keep closed unless `allow_sensitive` opens it. Each stands for those path
 * segments at any depth and all below them, in any case. `*` is any part of one name.
 */
export const CREDENTIAL_PATTERNS: readonly string[] = [
  ".ssh",
  ".aws",
  ".azure",
  ".gnupg",
  ".kube",
  ".password-store",
  ".docker/config.json",
  ".config/gcloud",
  ".config/gh",
  ".config/rclone",
  ".config/git/credentials",
  ".local/share/keyrings",
  "Library/Keychains",
  ".cargo/credentials*",
  ".gem/credentials",
  ".terraform.d/credentials*",
  ".terraformrc",
  ".netrc",
  ".npmrc",
  ".pypirc",
  ".pgpass",
  ".my.cnf",
  ".s3cfg",
  ".htpasswd",
  ".git-credentials",
  ".vault-token",
  ".*_history",
  ".env",
  ".env.*",
  ".env-*",
  ".env_*",
  ".env~",
  ".envrc",
  "id_rsa",
  "id_dsa",
  "id_ecdsa",
  "id_ecdsa_sk",
  "id_ed25519",
  "id_ed25519_sk",
  "ssh_host_*_key",
  "*.pem",
  "*.key",
  "*.p12",
  "*.pfx",
  "*.ppk",
  "etc/shadow*",
  "etc/gshadow*",
  "etc/master.passwd",
  "etc/ssl/private",
  "proc/*/environ",
  "proc/*/task/*/environ",
];

const TEMPLATE = /\/\.env[._-](?:[^/]*\.)?(?:example|sample|template|dist)$/i;

let matcher: RegExp | undefined;

/** Case is folded because on a Mac `.SSH` opens `.ssh`. */
export function isCredential(path: string): boolean {
  matcher ??= new RegExp(
    `/(?:${CREDENTIAL_PATTERNS.join("|").replaceAll(".", "\\.").replaceAll("*", "[^/]*")})(?:/|$)`,
    "iu",
  );
  return matcher.test(path.replace(TEMPLATE, ""));
}
