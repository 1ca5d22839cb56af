// An OpenID Connect provider on loopback, which signs in whoever gives a login. It prints its address, and then
// reads from its standard input the address of the judge's pages.
import {once} from 'node:events';
import {createServer} from 'node:http';
import Provider from 'oidc-provider';

const server = createServer().listen(0, '127.0.0.1');
await once(server, 'listening');
const issuer = `http://127.0.0.1:${server.address().port}`;
console.log(`issuer ${issuer}`);

const [pages] = await once(process.stdin, 'data');
const redirect_uris = [String(pages).trim()];
const provider = new Provider(issuer, {
  clients: [
    {client_id: 'judge', client_secret: 'a secret: with & and +', redirect_uris},
    {client_id: 'public', token_endpoint_auth_method: 'none', redirect_uris},
  ],
  pkce: {required: () => true},
  claims: {email: ['email', 'email_verified'], profile: ['preferred_username']},
  findAccount: (_, login) => ({
    accountId: login,
    claims: () => ({
      sub: login,
      email: login.replace(/^unverified-/, ''),
      email_verified: !login.startsWith('unverified-'),
      preferred_username: login.split('@')[0],
    }),
  }),
});
server.on('request', provider.callback());
console.log('ready');
