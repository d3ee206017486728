import "reflect-metadata";
import { KeyObject, type webcrypto } from "node:crypto";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import * as x509 from "@peculiar/x509";

export interface Authority {
  /** The certificate to trust, as PEM. Its key never leaves this process. */
  pem: string;
  issue(hostname: string): Promise<SecureContext>;
}

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY = 86_400_000;

const newKeys = () =>
  crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]) as Promise<webcrypto.CryptoKeyPair>;

/** A certificate authority for one run. */
export async function createAuthority(): Promise<Authority> {
  const [keys, leafKeys] = await Promise.all([newKeys(), newKeys()]);
  const validity = { notBefore: new Date(Date.now() - DAY), notAfter: new Date(Date.now() + 7 * DAY) };
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    name: "CN=crawlspec throw-away CA",
    keys,
    signingAlgorithm: ALGORITHM,
    ...validity,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  const key = KeyObject.from(leafKeys.privateKey).export({ type: "pkcs8", format: "pem" });
  return {
    pem: `${root.toString("pem")}\n`,
    async issue(hostname) {
      const leaf = await x509.X509CertificateGenerator.create({
        subject: "CN=crawlspec site",
        issuer: root.subject,
        publicKey: leafKeys.publicKey,
        signingKey: keys.privateKey,
        signingAlgorithm: ALGORITHM,
        ...validity,
        extensions: [
          new x509.SubjectAlternativeNameExtension([
            { type: isIP(hostname) ? "ip" : "dns", value: hostname },
          ]),
          new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
          await x509.AuthorityKeyIdentifierExtension.create(keys.publicKey),
        ],
      });
      return createSecureContext({ key, cert: leaf.toString("pem") });
    },
  };
}
